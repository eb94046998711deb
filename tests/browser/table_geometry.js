/** Evaluated in the table page. Lists whatever is scrolled away, clipped, covered or too small to read. */
() => {
  const SLACK_PX = 1;
  const SMALLEST_CARD_PX = 20;
  const SMALLEST_TEXT_PX = 12;
  const PIECES = [
    ".bar > *",
    ".banner:not(:empty)",
    ".dealer__name, .dealer__sign > *, .dealer__shoe > *, .felt__rules, .felt__invitation > *, .outcome",
    ".hand__cards, .hand__caption, .seat__name, .seat__stack, .seat__spot, .seat__tags .tag, .seat__vacancy",
    ".dock__line > *, .dock button, .dock input, .dock a, .controls p, .side",
  ].join();
  const faults = [];
  const boxes = new Map();
  const box = (node) => boxes.get(node) ?? boxes.set(node, node.getBoundingClientRect()).get(node);
  // The shield against repeated taps is invisible, and goes within a second.
  const seenAt = (x, y) => document.elementsFromPoint(x, y).find((node) => !node.matches(".tap-shield"));
  const name = (node) =>
    `${node.getAttribute("class") || node.id || node.tagName} "${node.textContent.trim().slice(0, 20)}"`;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (node) =>
        node.checkVisibility({ visibilityProperty: true }) &&
        box(node).height > 1 &&
        getComputedStyle(node).clipPath === "none",
    );
  const inside = (inner, outer) =>
    inner.left >= outer.left - SLACK_PX &&
    inner.right <= outer.right + SLACK_PX &&
    inner.top >= outer.top - SLACK_PX &&
    inner.bottom <= outer.bottom + SLACK_PX;
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK_PX &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK_PX;

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");

  const pieces = shown(PIECES);
  pieces.forEach((piece, index) => {
    const area = piece.closest(".seat, .felt, .dock__line, .dock__extras, .dock") ?? document.body;
    if (!inside(box(piece), box(area))) faults.push(`${name(piece)} leaves ${area.className}`);
    if (!inside(box(piece), new DOMRect(0, 0, innerWidth, innerHeight)))
      faults.push(`${name(piece)} is off screen`);
    for (const other of pieces.slice(index + 1)) {
      if (!piece.contains(other) && overlap(box(piece), box(other)))
        faults.push(`${name(piece)} meets ${name(other)}`);
    }
  });

  for (const label of shown(".seat__name, .dock .button, .dock__line p")) {
    if (label.scrollWidth > label.clientWidth + SLACK_PX) faults.push(`${name(label)} is cut off`);
  }

  const texts = document.createTreeWalker(document.querySelector(".stage"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const holder = texts.currentNode.parentElement;
    const size = parseFloat(getComputedStyle(holder).fontSize);
    if (texts.currentNode.data.trim() && holder.checkVisibility() && size < SMALLEST_TEXT_PX)
      faults.push(`${name(holder)} is set in ${size} px`);
  }

  for (const card of shown(".hand [data-card]")) {
    const { left, top, right, width, height } = box(card);
    const sideways = width > height;
    const short = Math.min(width, height);
    const index = seenAt(sideways ? right - short * 0.3 : left + short * 0.38, top + short * 0.3);
    if (!card.contains(index)) faults.push(`the index of ${card.dataset.card} is under ${name(index)}`);
    if (short < SMALLEST_CARD_PX) faults.push(`${card.dataset.card} is ${short} px wide`);
  }

  for (const button of shown(".controls button")) {
    const { left, top, width, height } = box(button);
    if (Math.min(width, height) < 47.5) faults.push(`${name(button)} is ${width} by ${height} px`);
    if (!button.contains(seenAt(left + width / 2, top + height / 2)))
      faults.push(`${name(button)} is covered`);
  }
  return faults;
};
