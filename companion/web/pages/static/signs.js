// The red band and the toast, which stay in front of any panel.

export const byId = (id) => document.getElementById(id);
export const main = document.querySelector("main"), panel = byId("panel"), notice = byId("notice");
const band = byId("adrift"), toasted = byId("toast"), outOfTouch = band.textContent;
export const phrases = toasted.dataset;
let fading;

export function bringSignsForward() {
  const front = [notice, panel].find((each) => each.open) || document.body;
  if (band.parentNode !== front) front.append(band, toasted);
}

export function showBand(isShown, words = outOfTouch) {
  if (band.textContent !== words) band.textContent = words;
  band.hidden = !isShown;
  band.className = "";
  main.classList.toggle("adrift", isShown);
}

export function toast(words, stays = false) {
  clearTimeout(fading);
  toasted.textContent = words;
  if (!stays) fading = setTimeout(() => (toasted.textContent = ""), Math.max(4000, 100 * words.length));
}
