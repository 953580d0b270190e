// A button with `data-ask` puts that question first, and so does its twin in the frame's list of actions.

import { confirmed } from "../frame/panels.js";
import { act } from "../frame/table.js";

document.addEventListener(
  "click",
  async (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("[data-act]") : null;
    const id = pressed?.getAttribute("data-act");
    const asking = document.querySelector(`#fr-prompt [data-ask][data-act="${id}"]`);
    // From the list, an escape opens the choice of a space instead.
    if (!asking || (asking !== pressed && asking.matches(".fr-if-escaping"))) return;
    event.preventDefault();
    if (await confirmed(asking.getAttribute("data-ask"), asking.textContent?.trim())) act(id);
  },
  { capture: true },
);
