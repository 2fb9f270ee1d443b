// Render serialised Dash HTML components as plain React elements. Dash subscribes each component
// that it renders to its store, which makes a table of hundreds of cells slow every response.

/** @typedef {{type: string, props: Record<string, any> & {children?: Content}}} SerialisedElement */
/** @typedef {SerialisedElement | string | number | null | undefined | Content[]} Content */

/**
 * @param {Content} content
 * @returns {React.ReactNode[]}
 */
export function renderContent(content) {
  if (Array.isArray(content)) return content.flatMap(renderContent);
  if (content == null) return [];
  if (typeof content !== "object") return [content];
  const { children, ...attributes } = content.props;
  return [React.createElement(content.type.toLowerCase(), attributes, ...renderContent(children))];
}

/** @param {{content: Content}} props */
export const StaticElements = ({ content }) =>
  React.createElement(React.Fragment, null, ...renderContent(content));
