// The number field, its pad, and counting by tapping tiles. The server does the real adding up.

// For taking away. A dash between two numbers makes a tile.
const MINUS = "−", LONGEST_WORKING = 30;
const fieldsOf = (form) => [...form.querySelectorAll("[data-number]")];
const partsOf = (field) => field.value.replace(/ /g, "").split("+").filter(Boolean);
const following = (form) => fieldsOf(form).find((f) => f.required && !f.value && f !== chosen(form));
const added = (numbers) => numbers.reduce((total, each) => total + Number(each), 0);

function chosen(form) {
  const fields = fieldsOf(form);
  return form.querySelector(".chosen") || fields.find((field) => !field.value) || fields[0];
}

function tilesIn(field) {
  const fits = (half) => Number(half) <= Number(field.dataset.highest);
  return partsOf(field).filter((part) => /^\d+-\d+$/.test(part) && part.split("-").every(fits));
}

// Null for what is neither a sum nor tiles, which the server will explain.
function totalOf(field) {
  const parts = partsOf(field), tiles = tilesIn(field), sum = parts.join("+").replace(/−$/, "");
  if (tiles.length) {
    const pips = tiles.map((tile) => added(tile.split("-")) || field.dataset.doubleBlank);
    return tiles.length === parts.length ? added(pips) : null;
  }
  if (parts.every((part) => /^\d+-\d+$/.test(part)) || !/^-?\d+([-+−]\d+)*$/.test(sum)) return null;
  return added(sum.replace(/−/g, "-").match(/-?\d+/g));
}

const isSum = (field) => /\d *[-+−]/.test(field.value) && totalOf(field) !== null;

function working(field) {
  const terms = isSum(field) ? field.value.replace(/([+−])/g, " $1 ").trim().split(/ +/) : [];
  while (terms.length > 2 && terms.join(" ").length > LONGEST_WORKING) terms.splice(0, 2, "…");
  return terms.join(" ");
}

function show(form) {
  const field = chosen(form);
  if (!field) return;
  field.classList.add("chosen");
  for (const each of fieldsOf(form)) {
    each.classList.toggle("sum", isSum(each));
    each.nextElementSibling.value = isSum(each) ? totalOf(each) : each.value;
  }
  for (const tile of form.querySelectorAll("[data-tile]")) {
    tile.setAttribute("aria-pressed", tilesIn(field).includes(tile.dataset.tile));
  }
  form.querySelector(".working").textContent = working(field);
  const done = form.querySelector("[data-done]");
  done.textContent = following(form) ? done.dataset.next : done.dataset.done;
}

// As on a calculator, the next digit replaces what is there.
function finish(field) {
  delete field.dataset.begun;
  delete field.dataset.negated;
}

function choose(field) {
  for (const other of fieldsOf(field.form)) other.classList.remove("chosen");
  field.classList.add("chosen");
  finish(field);
  show(field.form);
}

function negate(field) {
  if (isSum(field)) {
    field.value = totalOf(field);
    finish(field);
  }
  field.value = field.value[0] === "-" ? field.value.slice(1) : `-${field.value}`;
  field.dataset.negated = "yes";
}

function written(field, { key, tile, erase }) {
  const { value, dataset } = field, tiles = tilesIn(field);
  if (tile) return (tiles.includes(tile) ? tiles.filter((t) => t !== tile) : [...tiles, tile]).join("+");
  if (erase !== undefined) return value.replace(tiles.length ? /\+?\d+-\d+$|.$/ : /.$/, "");
  if (key === MINUS && !value && field.form.querySelector("[data-sign]")) return "-";
  if (!/\d/.test(key)) return (tiles.length && isSum(field) ? `${totalOf(field)}` : value).replace(/(\d)[+−]?$/, `$1${key}`);
  if (dataset.begun && !tiles.length) return value + key;
  return (dataset.negated && value[0] === "-" ? "-" : "") + key;
}

function press(field, key) {
  if ("sign" in key) negate(field);
  else {
    field.value = written(field, key);
    field.dataset.begun = "yes";
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const key = event.target.closest("[data-key], [data-erase], [data-sign], [data-tile], [data-done]");
  const field = key && chosen(key.form);
  // What has been sent is what will be entered, however long the answer takes.
  if (!field || key.form.dataset.sent) return;
  if (!key.dataset.done) press(field, key.dataset);
  else if (following(key.form)) {
    event.preventDefault();
    const next = following(key.form);
    choose(next);
    next.focus();
  }
});

// A keyboard's first key does what the pad's would.
document.addEventListener("beforeinput", (event) => {
  const field = event.target;
  if (field.form?.dataset.sent) return event.preventDefault();
  if (!field.matches("[data-number]") || field.dataset.begun) return;
  if (/^[\d+]$/.test(event.data)) {
    event.preventDefault();
    press(field, { key: event.data });
  }
  field.dataset.begun = "yes";
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-number]") && !target.matches(".chosen")) choose(target);
});
document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  show(target.form);
  if (target.name) target.form.querySelectorAll("[data-stale]").forEach((each) => each.classList.add("stale"));
});
// If it comes back refused, it is to be keyed again.
document.addEventListener("submit", ({ target }) => fieldsOf(target).forEach(finish));

const showAll = () => [...document.forms].forEach(show);
document.addEventListener("swapped", showAll);
showAll();
