// Only for notifications: it caches nothing, so a page is never stale.

addEventListener("push", (event) => {
  const { table, title, body } = event.data.json();
  const { scope } = registration;
  event.waitUntil(registration.showNotification(title, { body, tag: table, renotify: true, icon: `${scope}favicon.ico`, data: `${scope}t/${table}` }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const address = event.notification.data;
  event.waitUntil(
    clients
      .matchAll({ type: "window", includeUncontrolled: true })
      .then((tabs) => tabs.find((tab) => tab.url === address)?.focus() ?? clients.openWindow(address)),
  );
});
