// Globals that Dash's renderer defines, for `tsc`. React's come from @types/react.
declare const dash_component_api: {
  useDashContext(): { useLoading(): boolean };
};

declare const Plotly: {
  react(element: Element, data: object[], layout: object, config: object): Promise<unknown>;
  purge(element: Element): void;
};
