// What the page in front shows badly: a number that is cut or broken, or two names that read alike.
() => {
  const front = [...document.querySelectorAll("main, dialog[open]")].pop(), faults = [];
  const all = (selector, within = front) => [...within.querySelectorAll(selector)];
  const isSeen = (each) => {
    const style = getComputedStyle(each);
    if (!each.checkVisibility({ visibilityProperty: true }) || style.color === "rgba(0, 0, 0, 0)") return false;
    return !each.closest(".unseen") && style.clipPath === "none";
  };

  // Between which two edges an element's text can be read without scrolling sideways.
  function room(element) {
    let left = 0, right = document.documentElement.clientWidth;
    for (let each = element; each !== document.body; each = each.parentElement) {
      const style = getComputedStyle(each), box = each.getBoundingClientRect();
      if (style.clipPath !== "none") return null;
      if (style.overflowX === "visible" && !each.matches("li, td, th, button, .field")) continue;
      const dots = style.textOverflow === "ellipsis" && each.scrollWidth > each.clientWidth;
      left = Math.max(left, box.left);
      right = Math.min(right, box.right - (dots ? parseFloat(style.fontSize) : 0));
    }
    return { left: left - 1, right: right + 1 };
  }

  function letters(node) {
    const edges = isSeen(node.parentElement) && room(node.parentElement), range = new Range();
    return !edges ? [] : node.data.split("").map((letter, at) => {
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      const { left, right, top } = range.getBoundingClientRect();
      return { letter, top, shows: left >= edges.left && right <= edges.right };
    });
  }

  function texts(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) found.push(walker.currentNode);
    return found;
  }

  const pen = document.createElement("canvas").getContext("2d");
  function inside(field, text) {
    const style = getComputedStyle(field), arrow = field.matches("select") ? 20 : 0;
    const width = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - arrow;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    while (text && pen.measureText(text).width > width + 1) text = text.slice(0, -1);
    return text;
  }

  const reads = (each) =>
    each.matches("input") ? inside(each, each.value)
    : each.matches("option") ? inside(each.closest("select"), each.text)
    : texts(each).flatMap(letters).filter(({ shows }) => shows).map(({ letter }) => letter).join("").trim();

  for (const node of texts(front).filter(({ data }) => /\d/.test(data))) {
    const laid = letters(node);
    for (const { 0: number, index } of laid.length ? node.data.matchAll(/\d+/g) : []) {
      const digits = laid.slice(index, index + number.length);
      const isUpright = getComputedStyle(node.parentElement).writingMode !== "horizontal-tb";
      if (digits.some(({ shows, top }) => !shows || (top !== digits[0].top && !isUpright))) faults.push(`cut: ${node.data}`);
    }
  }
  for (const field of all("input:not([type]), select").filter((each) => each.checkVisibility())) {
    if (parseFloat(getComputedStyle(field).fontSize) < 16) faults.push(`small: ${field.id}`);
    if (!field.matches("[inputmode]") || !field.value) continue;
    const output = field.parentElement.querySelector("output");
    const isWhole = isSeen(field) ? reads(field) === field.value : /^-?\d+$/.test(reads(output));
    if (!isWhole) faults.push(`cut: ${field.value}`);
  }
  for (const [list, name] of [
    [".totals, thead, .legend, .match ul, .records tbody", "bdi"],
    [".fields", ".field > label:first-child"],
    [".buttons", ".button"],
    [".names", "input"],
    ["select", "option"],
  ]) {
    for (const each of all(list).filter(isSeen)) {
      // In the standings, one player has a row for each rival.
      const named = all(name, each), once = new Map(named.map((one) => [one.textContent, one]));
      const names = (each.closest(".records") ? [...once.values()] : named).map(reads).filter(Boolean);
      faults.push(...names.filter((one, at) => names.indexOf(one) !== at).map((one) => `alike: ${one}`));
    }
  }
  return faults;
}
