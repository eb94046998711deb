/** The Join form, in the lobby and on the pages for a code that leads nowhere. */

import { find } from "../common/dom.js";

// A private link's secret must reach no server's log, as it would in the form's address.
const joinField = find("#join-code", HTMLInputElement);
joinField.form?.addEventListener("submit", (event) => {
  const [privateLink] = /\/link\/#[\w-]+/.exec(joinField.value) ?? [];
  if (!privateLink) return;
  event.preventDefault();
  location.assign(privateLink);
});
