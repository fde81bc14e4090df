package parlor.door.page;

import parlor.testing.Tab;

/** Loses the frames of a tab's own stream by hand, since a browser cannot be made to stall. */
record StalledStream(Tab tab) {
  StalledStream {
    tab.page()
        .addInitScript(
            """
            const realFetch = fetch;
            window.fetch = async (address, options) => {
              const response = await realFetch(address, options);
              if (!String(address).includes('/api/stream')) return response;
              const state = (window.latestStream = {});
              const passed = new TransformStream({
                start: (output) => (state.output = output),
                transform: (bytes, output) => state.isStalled || output.enqueue(bytes),
              });
              return new Response(response.body.pipeThrough(passed), response);
            };
            """);
  }

  /** Nothing more comes on the present connection, which stays open. */
  void stall() {
    tab.page().evaluate("latestStream.isStalled = true");
  }

  void overflow() {
    tab.page()
        .evaluate(
            "text => latestStream.output.enqueue(new TextEncoder().encode(text))",
            "event: overflow\ndata: {\"v\":1,\"t\":\"overflow\",\"seq\":0,\"body\":{\"dropped\":4}}\n\n");
  }
}
