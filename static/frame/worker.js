// Only for notifications: it caches nothing, so a page is never stale.

async function show({ table, tag, id, silent, title, body }) {
  const { scope } = registration;
  // A server that crashed may send an alert again. It then replaces itself without a sound.
  const repeat = (await registration.getNotifications({ tag })).some((shown) => shown.data?.id === id);
  const data = { id, address: `${scope}t/${table}` };
  const sound = silent || repeat ? { silent: true } : { renotify: true };
  await registration.showNotification(title, { body, tag, data, icon: `${scope}favicon.ico`, ...sound });
}

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const address = event.notification.data.address ?? event.notification.data;
  event.waitUntil(
    clients
      .matchAll({ type: "window", includeUncontrolled: true })
      .then((tabs) => tabs.find((tab) => tab.url === address)?.focus() ?? clients.openWindow(address)),
  );
});
