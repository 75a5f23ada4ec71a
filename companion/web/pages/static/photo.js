// Sends a photo to be read.

import { alone, open, request } from "./live.js";

const READING_MS = 90000;
const dialog = document.getElementById("notice");

async function read(input) {
  const [body] = input.files;
  input.closest("label").classList.add("reading");
  try {
    const signal = AbortSignal.timeout?.(READING_MS);
    const response = await request(input.dataset.photo, { method: "POST", body, signal });
    open(dialog, await response.text());
  } finally {
    // So that choosing the same file again is a change.
    input.value = "";
    input.closest("label").classList.remove("reading");
  }
  dialog.dispatchEvent(new CustomEvent("read", { detail: { fieldId: input.dataset.for } }));
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-photo]") && target.files.length) alone(() => read(target));
});
