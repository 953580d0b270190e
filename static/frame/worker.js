// Only for notifications: it caches nothing, so a page is never stale.

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const address = event.notification.data;
  event.waitUntil(
    clients
      .matchAll({ type: "window", includeUncontrolled: true })
      .then((tabs) => tabs.find((tab) => tab.url === address)?.focus() ?? clients.openWindow(address)),
  );
});
