package parlor.door.page;

import com.microsoft.playwright.Route;
import parlor.testing.Tab;

/** A request that gets no answer, so that the page cannot tell whether it arrived. */
final class LostAnswer {
  private LostAnswer() {}

  /** The same for one that does arrive, and is done. */
  static void afterArrival(Tab tab, String url, String button) {
    tab.page()
        .route(
            url,
            route -> {
              route.fetch();
              route.abort();
            });
    tab.button(button).click();
    tab.awaitText(".fault", "may have gone through");
    tab.page().unroute(url);
  }

  /** Presses the button that sends it, and waits for the advice. */
  static void to(Tab tab, String url, String button, String advice) {
    tab.page().route(url, Route::abort);
    tab.button(button).click();
    tab.awaitText(".fault:has-text('may have gone through')", advice);
    tab.page().unroute(url);
  }
}
