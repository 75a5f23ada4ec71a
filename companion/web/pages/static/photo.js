// Sends photos to be read, and shows each reading in its turn.

import { busy, isSending } from "./outbox.js";
import { parsed, pause, request } from "./request.js";
import { byId, notice, phrases, toast } from "./signs.js";
import { open } from "./swap.js";

const READING_MS = 90000;
const waiting = [];
// `camera` is held while it is open, since a redraw takes its input out of the page.
let camera, shown;

const cameras = () => [...document.querySelectorAll("[data-photo]")];
const inputFor = ({ address, fieldId }) => cameras().find(({ dataset }) => dataset.photo === address && dataset.for === fieldId);
const isUnwanted = (photo) => photo.fieldId !== "chain" && !inputFor(photo);

function markCameras() {
  for (const input of cameras()) {
    input.addEventListener("change", taken);
    input.closest("label").classList.toggle("reading", waiting.some((each) => inputFor(each) === input));
  }
}

function taken({ target }) {
  const [body] = target.files, { photo: address, for: fieldId } = target.dataset;
  // So that choosing the same file again is a change.
  target.value = "";
  if (body) enqueue({ body, address, fieldId });
}

async function enqueue(photo) {
  if (waiting.push(photo) > 1) return toast(phrases.queued);
  for (; waiting.length; waiting.shift()) await read(waiting[0]);
  markCameras();
}

async function read(photo) {
  markCameras();
  const answer = await busy(() => request(photo.address, { method: "POST", body: photo.body, patience: READING_MS }).catch(() => null));
  while (isSending || notice.open) await pause(100);
  shown = photo;
  open(notice, answer?.page || parsed(byId("unsent-photo").innerHTML));
  if (!notice.open) return;
  notice.dispatchEvent(new CustomEvent("read", { detail: { fieldId: photo.fieldId } }));
  if (isUnwanted(photo)) toast(phrases.unwanted);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-photo]")) camera = target;
  else if (target.closest("[data-resend]")) {
    notice.close();
    enqueue(shown);
  } else if (target.closest("[data-accept]") && isUnwanted(shown)) {
    event.stopPropagation();
    toast(phrases.unwanted);
  }
}, true);
document.addEventListener("swapped", markCameras);
markCameras();
