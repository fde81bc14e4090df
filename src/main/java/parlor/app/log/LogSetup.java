package parlor.app.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.core.spi.ContextAwareBase;

/** Logback's settings, which it finds as a service. Reading them from XML would slow each start. */
public final class LogSetup extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext loggers) {
    LogOutput output = new LogOutput();
    output.setName(LogOutput.NAME);
    output.setContext(loggers);
    output.start();
    Logger root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    root.addAppender(output);
    root.setLevel(Level.WARN);
    loggers
        .getLogger("parlor")
        .setLevel(Level.toLevel(System.getProperty("parlor.log"), Level.INFO));
    // It throws its failures too, and after a lost connection it would log a page of others.
    loggers.getLogger("org.flywaydb").setLevel(Level.OFF);
    loggers.getLogger("com.zaxxer.hikari").setLevel(Level.ERROR);
    // Its warnings quote whatever a client has sent.
    loggers.getLogger("io.modelcontextprotocol").setLevel(Level.ERROR);
    // Its lines hold webhooks' URLs, and a URL may hold a key.
    loggers.getLogger("org.apache.hc").setLevel(Level.OFF);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }
}
