// What was keyed and not sent, kept until its question is asked again.

// What the keyer has left alone follows the match, so that it cannot undo another's correction.
export const isTouched = (field) =>
  field.options ? !field.selectedOptions[0]?.defaultSelected && field.selectedIndex !== firstShown(field) : field.value !== field.defaultValue;
const firstShown = (list) => Math.max(0, [...list.options].findIndex((each) => each.defaultSelected));

export const fieldsIn = (place) =>
  [...place.querySelectorAll("select[id], input[id]:not([type=checkbox], [type=file])")].filter((each) => each.form?.elements.at);
export const titleOf = (form) => form.querySelector("h2")?.textContent;
const trailOf = (form) => `${form.elements.at.value}/`;

function keyOf({ form, id }) {
  const { version, upcoming } = form.elements;
  return [trailOf(form), version.value.split(".")[0], upcoming?.value, titleOf(form), id].join("\n");
}

// With the place of the next digit, so that 4 and then 5 still make 45.
const draftOf = ({ value, className, dataset }) => JSON.stringify([value, className, dataset.begun]);

export function keepDrafts(place) {
  for (const field of fieldsIn(place)) {
    if (isTouched(field) && !field.form.dataset.sent) sessionStorage.setItem(keyOf(field), draftOf(field));
    else sessionStorage.removeItem(keyOf(field));
  }
}

export function restoreDrafts(place) {
  for (const field of fieldsIn(place)) {
    const [value, className, begun] = JSON.parse(sessionStorage.getItem(keyOf(field))) || [];
    if (value !== undefined) Object.assign(field, { value, className });
    if (begun) field.dataset.begun = begun;
  }
}

// With those of the questions that led to it.
export function dropDrafts(trail) {
  for (const key of Object.keys(sessionStorage)) {
    if (`${trail}/`.startsWith(key.split("\n")[0])) sessionStorage.removeItem(key);
  }
}
