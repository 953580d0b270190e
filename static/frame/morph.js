import htmx from "../vendor/htmx-4.0.1/htmx.esm.min.js";

let queue = Promise.resolve();

export function emit(name, detail) {
  return document.dispatchEvent(new CustomEvent(`friday:${name}`, { detail, cancelable: true }));
}

/** A socket's first frame is mostly what the page came with, and comparing costs far less than morphing. */
function withoutShown(text) {
  const frame = Object.assign(document.createElement("template"), { innerHTML: text });
  for (const partial of [...frame.content.children]) {
    // What a field holds is not in its markup.
    if (partial.isEqualNode(document.getElementById(partial.id)) && !partial.querySelector("input, select, textarea")) partial.remove();
  }
  return frame.innerHTML;
}

/** Morph partials into the page, in the order that they came. `whole` says that they are all that it has. */
export function morph(text, whole = false) {
  queue = queue
    .then(async () => {
      if (!text) return;
      await htmx.swap({ text: whole ? withoutShown(text) : text, sourceElement: document.body, target: document.body, swap: "none" });
      emit("update");
    })
    .catch(reportError);
  return queue;
}
