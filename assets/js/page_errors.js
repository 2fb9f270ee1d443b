// An exception in the page is reported as such, and never as a lost connection.

/**
 * Show the banner of index.html, which is outside React so that it outlives any component.
 * @param {unknown} error
 */
export function reportPageError(error) {
  console.error(error);
  document.body.toggleAttribute("data-page-error", true);
}

/**
 * Return `component` with an error boundary, so that its failure leaves the transport running.
 * @param {React.FunctionComponent<any>} component
 */
export function addErrorBoundary(component) {
  return class ErrorBoundary extends React.Component {
    state = { hasFailed: false };

    static getDerivedStateFromError() {
      return { hasFailed: true };
    }

    /** @param {unknown} error */
    componentDidCatch(error) {
      reportPageError(error);
    }

    render() {
      return this.state.hasFailed ? null : React.createElement(component, this.props);
    }
  };
}
