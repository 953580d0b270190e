// Handing a link to the device's share sheet, where it has one.

document.body.classList.toggle("can-share", "share" in navigator);

document.addEventListener("click", ({ target }) => {
  const id = target instanceof Element && target.closest("[data-share]")?.getAttribute("data-share");
  const field = id && document.getElementById(id);
  // Closing the sheet without choosing rejects, and is no fault.
  if (field instanceof HTMLInputElement) navigator.share({ url: field.value }).catch(() => {});
});
