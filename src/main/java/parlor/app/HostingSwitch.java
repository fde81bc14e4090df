package parlor.app;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.bots.hosted.Hosting;

/** Hosting, or why there is none. Switched off, it loads none of the code that runs bots. */
final class HostingSwitch implements Supplier<Hosting>, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HostingSwitch.class);

  private Refusal whyNot =
      new Refusal(Code.FORBIDDEN, "This server runs no bots: hosting.enabled is not set.");
  private @Nullable Hosting hosting;

  /** A server with no sandbox still starts, since all else works. */
  HostingSwitch(Hosting.Settings settings, Supplier<Hosting.Parts> parts) {
    try {
      hosting = settings.enabled() ? new Hosting(settings, parts.get()) : null;
    } catch (Refusal noSandbox) {
      LOG.error("No hosted bot can play, and uploads are refused. {}", noSandbox.getMessage());
      whyNot = noSandbox;
    }
  }

  @Override
  public Hosting get() {
    if (hosting == null) {
      throw whyNot;
    }
    return hosting;
  }

  @Override
  public void close() {
    if (hosting != null) {
      hosting.close();
    }
  }
}
