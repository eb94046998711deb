/** Evaluated in any page. Lists the words that stick out of their button, panel or dialog, or out of the window. */
() => {
  const SLACK_PX = 2;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const isCutOnPurpose = (node) => {
    if (node === root) return false;
    const { overflowX, textOverflow, clipPath } = getComputedStyle(node);
    return overflowX === "auto" || textOverflow === "ellipsis" || clipPath !== "none" || isCutOnPurpose(node.parentElement);
  };
  const spilled = document.documentElement.scrollWidth > innerWidth ? ["the page itself"] : [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    if (!data.trim() || !parent.checkVisibility({ visibilityProperty: true }) || isCutOnPurpose(parent)) continue;
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    const [text, holder] = [range, parent.closest("button, .button, .panel, dialog, body")].map((each) => each.getBoundingClientRect());
    if (text.width && (text.right > Math.min(holder.right, innerWidth) + SLACK_PX || text.left < holder.left - SLACK_PX)) spilled.push(data.trim());
  }
  return spilled;
};
