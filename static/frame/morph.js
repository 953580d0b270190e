import htmx from "../vendor/htmx-4.0.1/htmx.esm.min.js";

let queue = Promise.resolve();

export function emit(name, detail) {
  return document.dispatchEvent(new CustomEvent(`friday:${name}`, { detail, cancelable: true }));
}

/** Morph partials into the page, in the order that they came. */
export function morph(text) {
  queue = queue
    .then(async () => {
      if (!text) return;
      await htmx.swap({ text, sourceElement: document.body, target: document.body, swap: "none" });
      emit("update");
    })
    .catch(reportError);
  return queue;
}
