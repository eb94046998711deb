/** ESLint rules that refuse what the oldest supported browsers lack, according to MDN's compatibility data. */

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// docs/playing.md and the notice in templates/partials/old_browser.html name the same versions.
const OLDEST = { safari: "15.4", safari_ios: "15.4", firefox: "115", chrome: "108" };

// A browser that ignores one of these loses only polish.
const OPTIONAL_PROPERTIES = new Set([
  "-webkit-tap-highlight-color",
  "accent-color",
  "forced-color-adjust",
  "overscroll-behavior",
  "print-color-adjust",
  "scrollbar-color",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
]);

// The data files these under names that cannot be read off the source.
const VALUE_FEATURES = [
  [/^content:.*" \/ "/, data.css.properties.content.alt_text],
  [/\dcq(w|h|i|b|min|max)\b/, data.css.types.length.container_query_length_units],
  [/\dlh\b/, data.css.types.length.lh],
  [/\drlh\b/, data.css.types.length.rlh],
  [/\b(rgb|hsl|hwb|lab|lch|oklab|oklch)\(from /, data.css.types.color.rgb.relative_syntax],
  [/^place-.*\bsafe /, data.css.properties["align-content"].safe],
  [/^text-decoration: \S+ /, data.css.properties["text-decoration"].includes_thickness],
];

const isAtMost = (version, limit) => version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** The supported browsers that lack a feature. `prefixes` are those under which it is declared too. */
function lacking(feature, prefixes = []) {
  if (!feature?.__compat) return [];
  return Object.entries(OLDEST)
    .filter(([browser, oldest]) => {
      const works = ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: otherName }) =>
        added && isAtMost(added, oldest) && !(removed && isAtMost(removed, oldest)) && !flags && !otherName && (!prefix || prefixes.includes(prefix));
      const history = [feature.__compat.support[browser] ?? []].flat();
      // What only iOS has never had, such as a cursor, makes no sense on a phone.
      const isForDesktops = browser === "safari_ios" && history.every(({ version_added: added }) => !added);
      return !isForDesktops && !history.some(works);
    })
    .map(([browser, oldest]) => `${data.browsers[browser].name} ${oldest}`);
}

function reporter(context) {
  return (node, name, browsers) => {
    if (browsers.length) context.report({ loc: node.loc, message: `${name} is missing from ${browsers.join(", ")}.` });
  };
}

function cssFunction(name) {
  const { types } = data.css;
  return [types, types.color, types.image, types.gradient, types["easing-function"], types["basic-shape"]].find((group) => group?.[name])?.[name];
}

const styles = {
  create(context) {
    const { sourceCode } = context;
    const isGuarded = (node) => sourceCode.getAncestors(node).some(({ type, name }) => type === "Atrule" && name === "supports");
    const report = (node, name, browsers) => isGuarded(node) || reporter(context)(node, name, browsers);
    const check = (node, name, feature) => report(node, name, lacking(feature));
    return {
      Atrule: (node) => check(node, `@${node.name}`, data.css["at-rules"][node.name]),
      FeatureRange: (node) => check(node, "A range in a media query", data.css["at-rules"].media.range_syntax),
      "Rule Rule, Rule Atrule, NestingSelector": (node) => check(node, "Nesting", data.css.selectors.nesting),
      "PseudoClassSelector, PseudoElementSelector": (node) => check(node, `:${node.name}`, data.css.selectors[node.name]),
      "Nth[selector]": (node) => check(node, ":nth-child(… of …)", data.css.selectors["nth-child"].of_syntax),
      "Block > Declaration"(node) {
        const { property } = node;
        const siblings = sourceCode.getParent(node).children;
        if (OPTIONAL_PROPERTIES.has(property)) return;
        const earlier = siblings.slice(0, siblings.indexOf(node)).map((sibling) => sibling.property);
        const prefixes = ["-webkit-", "-moz-"].filter((prefix) => earlier.includes(prefix + property));
        const feature = data.css.properties[property];
        report(node, property, lacking(feature, prefixes));

        const text = sourceCode.getText(node);
        // A browser falls back on an earlier declaration only if it can refuse this one as it reads the file.
        if (earlier.includes(property) && !property.startsWith("--") && !text.includes("var(")) return;
        const value = text.slice(text.indexOf(":") + 1).replace(/"[^"]*"/g, "");
        for (const [, word, isCall] of value.matchAll(/([\w-]+)(\()?/g)) {
          if (isCall) check(node, `${word}()`, cssFunction(word));
          else report(node, `${property}: ${word}`, lacking(feature?.[word], prefixes));
        }
        for (const [pattern, valueFeature] of VALUE_FEATURES) if (pattern.test(text)) check(node, text, valueFeature);
      },
    };
  },
};

const INTERFACES = { ...data.api, ...data.javascript.builtins };
const GLOBAL_OBJECTS = { window: "Window", document: "Document", navigator: "Navigator", crypto: "Crypto", performance: "Performance" };

/** By name, the members of every interface that the browsers have. The members of one they lack cannot be reached. */
const MEMBERS = new Map();
for (const owner of Object.values(INTERFACES).filter((each) => !lacking(each).length)) {
  for (const [name, member] of Object.entries(owner)) MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), member]);
}
// These are also the names of our own methods.
for (const name of ["command"]) MEMBERS.delete(name);

const scripts = {
  create(context) {
    const report = reporter(context);
    const check = (node, name, feature) => report(node, name, lacking(feature));
    return {
      Program(node) {
        const scope = context.sourceCode.getScope(node);
        for (const { name, references } of scope.variables)
          for (const { identifier } of references) check(identifier, name, INTERFACES[name] ?? data.api.Window[name]);
      },
      "MemberExpression[computed=false][property.type='Identifier']"({ object, property }) {
        const { name } = property;
        const owner = object.type === "Identifier" && INTERFACES[GLOBAL_OBJECTS[object.name] ?? object.name];
        const member = owner && (owner[`${name}_static`] ?? owner[name]);
        if (member) check(property, `${object.name}.${name}`, member);
      },
      // The object's type is not known here, so a method is refused only if it is too new wherever it occurs.
      "CallExpression > MemberExpression.callee[computed=false][property.type='Identifier']"({ property }) {
        const candidates = (MEMBERS.get(property.name) ?? []).map((member) => lacking(member));
        if (candidates.length && candidates.every((browsers) => browsers.length)) report(property, `${property.name}()`, candidates[0]);
      },
      "NewExpression[callee.object.name='Intl']"({ callee, arguments: [, options] }) {
        const { name } = callee.property;
        const features = INTERFACES.Intl[name]?.[name]?.options_parameter;
        for (const { key } of options?.properties ?? []) check(key, key?.name, features?.[`options_${key?.name}_parameter`]);
      },
      StaticBlock: (node) => check(node, "A static block", data.javascript.classes.static.initialization_blocks),
      "Literal[regex.pattern=/\\(\\?<[=!]/]": (node) => check(node, "Lookbehind", data.javascript.regular_expressions.lookbehind_assertion),
      "Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/]": (node) => check(node, ":has", data.css.selectors.has),
      "CallExpression[callee.name='matchMedia'] > Literal[value=/[<>]/]": (node) =>
        check(node, "A range in a media query", data.css["at-rules"].media.range_syntax),
    };
  },
};

/** Hands a template's `media` attributes to the rule for styles, each on its own line. */
const mediaAttributes = {
  preprocess(html) {
    const rules = html.split("\n").map((line) => [...line.matchAll(/ media="([^"{]+)"/g)].map(([, query]) => `@media ${query} {}`));
    return [{ text: rules.map((line) => line.join("")).join("\n"), filename: "media.css" }];
  },
  postprocess: (messages) => messages.flat(),
};

export const support = { rules: { styles, scripts }, processors: { mediaAttributes } };
