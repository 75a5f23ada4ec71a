// Putting what the server drew into the page, or into a dialog.

import { isTouched, keepDrafts, restoreDrafts } from "./drafts.js";
import { wordsOf } from "./request.js";
import { bringSignsForward, byId, main, notice, panel, toast } from "./signs.js";

const announce = () => document.dispatchEvent(new Event("swapped"));

// Focus, scrolling, what is unfolded and any half-keyed number outlive the swap.
export function swap(place, fresh, isKept = isTouched) {
  const focused = place.contains(document.activeElement) && document.activeElement.id;
  const old = [...place.querySelectorAll("[id]")].map((each) => [each, each.scrollTop]);
  const rows = place.querySelectorAll("#paper tr").length;
  keepDrafts(place);
  place.replaceChildren(...fresh);
  restoreDrafts(place);
  for (const [was, scrolled] of old) {
    const now = byId(was.id);
    if (!now) continue;
    if (was.matches("details")) now.open = was.open;
    if (was.matches("[type=checkbox]")) now.checked = was.checked;
    else if (was.matches("input, select") && isKept(was)) {
      Object.assign(now, { value: was.value, className: was.className });
      Object.assign(now.dataset, was.dataset);
    }
    now.scrollTop = scrolled;
  }
  if (place.querySelectorAll("#paper tr").length > rows) showLatestRow();
  if (focused) (byId(focused) || place.querySelector(".choices button"))?.focus({ preventScroll: true });
  bringSignsForward();
  announce();
}

function showLatestRow() {
  const paper = document.querySelector(".table #paper");
  if (paper) paper.scrollTop = paper.scrollHeight;
}

export function open(dialog, page, keepsFields = false) {
  const form = page.querySelector(".panel");
  if (!form) return toast(wordsOf(page));
  const title = form.querySelector("h2");
  title.id = `${dialog.id}-title`;
  swap(dialog, [form], (field) => keepsFields && isTouched(field));
  if (!dialog.open) dialog.showModal();
  bringSignsForward();
  dialog.scrollTop = 0;
  (form.querySelector(".field:first-child .chosen") || title).focus();
  form.querySelector(".chosen:focus:not([data-begun])")?.select();
}

for (const dialog of [panel, notice]) {
  dialog.addEventListener("close", () => {
    if (!dialog.open) {
      keepDrafts(dialog);
      dialog.replaceChildren();
    }
    bringSignsForward();
  });
}
addEventListener("pagehide", () => keepDrafts(document));
restoreDrafts(main);
announce();
showLatestRow();
