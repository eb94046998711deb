/** The page that chooses the rules to practise. */

import { find } from "../common/dom.js";
import { enhanceRulesForm } from "../rules/form.js";

enhanceRulesForm(find("#practice-rules", HTMLFormElement));
