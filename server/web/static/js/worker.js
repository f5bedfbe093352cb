// The service worker. It only shows reminders: with no cache, it can never show a stale verdict.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (event) => {
  /** @type {{id: string, title: string, body: string, url: string}} */
  const { id, title, body, url } = /** @type {PushMessageData} */ (event.data).json();
  // A message that was sent again has the same tag, and takes its own place.
  const options = { body, tag: id, data: url, icon: "/assets/icon-192.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});
