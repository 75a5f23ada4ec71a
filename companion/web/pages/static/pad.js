// The number pad, and counting by tapping tiles. Both only write in a form's fields.

const fieldsOf = (form) => [...form.querySelectorAll("[data-number]")];
const partsOf = (field) => field.value.split("+").filter(Boolean);
const following = (form) => fieldsOf(form).find((f) => f.required && !f.value && f !== chosen(form));

function chosen(form) {
  const fields = fieldsOf(form);
  return form.querySelector(".chosen") || fields.find((field) => !field.value) || fields[0];
}

function show(form) {
  const field = chosen(form);
  if (!field) return;
  field.classList.add("chosen");
  const worth = {};
  for (const tile of form.querySelectorAll("[data-tile]")) {
    worth[tile.dataset.tile] = Number(tile.dataset.worth);
    tile.setAttribute("aria-pressed", partsOf(field).includes(tile.dataset.tile));
  }
  for (const count of form.querySelectorAll(".count:has(output)")) {
    const parts = partsOf(count.querySelector("input"));
    const sum = parts.reduce((total, part) => total + (worth[part] ?? Number(part)), 0);
    const isWorthSaying = parts.length > 1 || parts[0] in worth;
    count.querySelector("output").value = isWorthSaying && !isNaN(sum) ? `= ${sum}` : "";
  }
  const done = form.querySelector("[data-done]");
  done.textContent = following(form) ? done.dataset.next : done.dataset.done;
}

function choose(field) {
  for (const other of fieldsOf(field.form)) other.classList.remove("chosen");
  field.classList.add("chosen");
  // As on a calculator, the first key replaces what was there.
  delete field.dataset.begun;
  show(field.form);
}

function written(field, key) {
  const { key: digit, tile } = key.dataset;
  if (tile) {
    const tiles = partsOf(field).filter((part) => part.includes("-"));
    return (tiles.includes(tile) ? tiles.filter((t) => t !== tile) : [...tiles, tile]).join("+");
  }
  if ("erase" in key.dataset) return field.value.replace(/\+?\d+-\d+$|.$/, "");
  if ("sign" in key.dataset) return field.value[0] === "-" ? field.value.slice(1) : `-${field.value}`;
  if (digit === "+") return field.value.replace(/(\d)$/, "$1+");
  const goesOn = field.dataset.begun && !/\d-\d/.test(field.value);
  return (goesOn ? field.value : "") + digit;
}

document.addEventListener("click", (event) => {
  const key = event.target.closest("[data-key], [data-erase], [data-sign], [data-tile], [data-done]");
  const field = key && chosen(key.form);
  if (!field) return;
  if (!key.dataset.done) {
    field.value = written(field, key);
    field.dataset.begun = "yes";
    show(key.form);
  } else if (following(key.form)) {
    event.preventDefault();
    const next = following(key.form);
    choose(next);
    next.focus();
  }
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-number]") && !target.matches(".chosen")) choose(target);
});
document.addEventListener("input", ({ target }) => target.form && show(target.form));

const showAll = () => [...document.forms].forEach(show);
document.addEventListener("swapped", showAll);
showAll();
