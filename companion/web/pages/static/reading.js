// Corrects a photo's reading, and writes the one that is accepted in the count's field.

const dialog = document.getElementById("notice");
const all = (selector) => [...dialog.querySelectorAll(selector)];
const one = (selector) => dialog.querySelector(selector);
let fieldId, tiles, picked;

// The form may have been drawn again while the camera was open.
const field = () => document.getElementById(fieldId);
const camera = () => document.querySelector(`[data-photo][data-for="${fieldId}"]`);
const kept = () => tiles.filter(Boolean);

function pips() {
  const worth = JSON.parse(one(".photo").dataset.worth);
  return kept().reduce((total, tile) => total + worth[tile], 0);
}

function show() {
  for (const each of all("[data-read]")) {
    const place = Number(each.dataset.read);
    (each.querySelector("text") || each).textContent = tiles[place] || "×";
    each.classList.toggle("picked", place === picked);
    if (each.matches("button")) each.setAttribute("aria-pressed", place === picked);
  }
  const accept = one("[data-accept]");
  accept.textContent = accept.dataset.accept.replace("#", pips());
}

function pick(place) {
  picked = place;
  const halves = (tiles[place] || "0-0").split("-");
  all("[data-half]").forEach((half, which) => (half.value = halves[which]));
  one(".correcting").hidden = false;
  show();
  one(".correcting").scrollIntoView({ block: "center" });
}

function correct(tile) {
  tiles[picked] = tile;
  one("[data-accept]").disabled = !kept().length;
  one("[data-doubt]")?.remove();
  show();
}

function accept() {
  const place = field(), written = "asPips" in camera().dataset ? pips() : kept().join("+");
  dialog.close();
  place.focus();
  place.value = written;
  place.dispatchEvent(new Event("input", { bubbles: true }));
  place.form.querySelector("[data-done]").click();
}

// From photo.js, once the reading or its refusal is in the dialog.
dialog.addEventListener("read", ({ detail }) => {
  [fieldId, tiles, picked] = [detail.fieldId, all("button[data-read]").map((each) => each.textContent), null];
  if (tiles.length) show();
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-half]")) correct(all("[data-half]").map((half) => half.value).sort((a, b) => b - a).join("-"));
});
dialog.addEventListener("click", ({ target }) => {
  const tile = target.closest("[data-read]");
  if (tile) pick(Number(tile.dataset.read));
  else if (target.closest("[data-drop]")) correct(null);
  else if (target.closest("[data-accept], [data-retake]") && !camera()) dialog.close();
  else if (target.closest("[data-accept]")) accept();
  else if (target.closest("[data-retake]")) {
    dialog.close();
    camera().click();
  }
});
