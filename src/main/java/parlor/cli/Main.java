package parlor.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Inet6Address;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.app.Preload;
import parlor.app.Server;
import parlor.app.config.Config;
import parlor.app.config.NativeText;
import parlor.app.config.TypedPath;
import parlor.base.StartFailure;
import parlor.base.concurrent.Failures;
import parlor.base.concurrent.SystemTime;
import parlor.cli.data.Admin;
import parlor.cli.data.Backup;
import parlor.cli.data.Export;
import parlor.cli.data.Migrate;
import parlor.cli.data.Verify;
import parlor.cli.terminal.Release;
import parlor.cli.terminal.StandardStreams;
import parlor.net.Network;
import parlor.net.http.Site;
import parlor.store.postgres.PostgresUrl;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.TypeConversionException;

/** The command line. With no subcommand it serves. */
@Command(
    name = "parlor",
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    description = "A turn-based game server. With no command, it serves.",
    footer = {
      "",
      "A flag beats the environment (PARLOR_STREAM_RING), which beats the file.",
      "config/parlor.yaml shows every key with its default."
    },
    subcommands = {
      Admin.class,
      Backup.class,
      CheckGame.class,
      DiceChessTurns.class,
      DuelCommand.class,
      Export.class,
      LeagueCommand.class,
      Migrate.class,
      NewGame.class,
      Verify.class,
    })
public final class Main implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(Main.class);
  private static final String NAME = "parlor: ";

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen (127.0.0.1). With 0.0.0.0 other machines can join.")
  private @Nullable String host;

  @Option(names = "--http-port", paramLabel = "PORT", description = "8080; 0 picks a free port.")
  private @Nullable String httpPort;

  @Option(names = "--telnet-port", paramLabel = "PORT", description = "7789; 0 picks a free port.")
  private @Nullable String telnetPort;

  @Option(names = "--data", paramLabel = "DIR", description = "Where all is stored (./data).")
  private @Nullable String data;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A YAML file of settings. None is read without this.")
  private @Nullable Path configFile;

  @Option(
      names = "--reload",
      description =
          "Restart a game's program when its files change, and show its errors on the page.")
  private boolean reload;

  @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any setting; may be repeated.")
  private Map<String, String> flags = new LinkedHashMap<>();

  public static void main(String[] args) {
    Thread.setDefaultUncaughtExceptionHandler(Failures::uncaught);
    StandardStreams.widen();
    try {
      NativeText.requireWorkingFolder();
      System.exit(StandardStreams.widen(commandLine()).execute(NativeText.arguments(args)));
    } catch (StartFailure failure) {
      System.err.println(NAME + failure.getMessage());
      System.exit(1);
    }
  }

  /** A wrong flag and a start that fails each get one line on stderr. */
  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setOverwrittenOptionsAllowed(true)
        // A name may begin with @.
        .setExpandAtFiles(false)
        .registerConverter(Path.class, Main::path)
        .setExecutionStrategy(Main::execute)
        .setParameterExceptionHandler(
            (wrong, args) -> {
              CommandLine command = wrong.getCommandLine();
              String name = command.getCommandSpec().qualifiedName();
              String complaint =
                  SecretArguments.hide(String.valueOf(wrong.getMessage()), List.of(args));
              command.getErr().println(name + ": " + complaint + " (see " + name + " --help)");
              return command.getCommandSpec().exitCodeOnInvalidInput();
            })
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (!(failure instanceof StartFailure)) {
                throw failure;
              }
              command.getErr().println(NAME + failure.getMessage());
              return command.getCommandSpec().exitCodeOnExecutionException();
            });
  }

  private static Path path(String typed) {
    try {
      return TypedPath.of(TypedPath.expand(typed));
    } catch (StartFailure failure) {
      throw new TypeConversionException(failure.getMessage());
    }
  }

  private static int execute(ParseResult parsed) {
    CommandLine root = parsed.commandSpec().commandLine();
    Object command = parsed.hasSubcommand() ? parsed.subcommand().commandSpec().userObject() : null;
    try {
      if (command instanceof DuelCommand
          || command instanceof LeagueCommand
          || command instanceof CheckGame) {
        // These hand their arguments on to other programs.
        parsed.originalArgs().forEach(NativeText::requireEncodable);
      }
      int exit = command instanceof Admin ? runAndPrint(parsed) : new RunLast().execute(parsed);
      // A server has done its work even if nobody read its greeting.
      boolean served =
          command == null && !parsed.isUsageHelpRequested() && !parsed.isVersionHelpRequested();
      if (exit == 0 && !served && System.out.checkError()) {
        throw new StartFailure(
            "The command ran, but its output is lost: stdout is closed or full.");
      }
      return exit;
    } catch (StartFailure failure) {
      throw new ExecutionException(root, failure.getMessage(), failure);
    }
  }

  /** In one write, so that a reader such as {@code head} has not left before the last line. */
  private static int runAndPrint(ParseResult parsed) {
    CommandLine root = parsed.commandSpec().commandLine();
    PrintWriter out = root.getOut();
    StringWriter text = new StringWriter();
    try {
      root.setOut(new PrintWriter(text));
      return new RunLast().execute(parsed);
    } finally {
      out.append(text.toString()).flush();
    }
  }

  @Override
  public Integer call() {
    Preload.begin();
    setFlag("host", host);
    setFlag("http-port", httpPort);
    setFlag("telnet-port", telnetPort);
    setFlag("data", data);
    setFlag("reload", reload ? "true" : null);
    Server server = new Server(Config.ofProcess(flags, configFile), new SystemTime());
    Runtime.getRuntime().addShutdownHook(new Thread(server::close, "stop"));
    greet(server);
    // The process ends by a signal or after a drain, and the hook then stops the server.
    server.whenDrained().join();
    LOG.info("The last match has ended, so the server stops");
    return 0;
  }

  private void setFlag(String key, @Nullable String value) {
    if (value != null) {
      flags.put(key, value);
    }
  }

  private void greet(Server server) {
    Network network = server.services().network();
    String url = server.localUrl();
    String telnet = "telnet " + Site.inCommand(server.localAddress()) + " " + network.telnetPort();
    LOG.info(
        "Config file: {}",
        configFile == null ? "none (pass --config to read one)" : configFile.toAbsolutePath());
    Optional<PostgresUrl> database = server.settings().store().url();
    boolean isNew = database.isEmpty() && server.folder().isNew();
    LOG.info("Data folder: {}{}", server.folder().path(), isNew ? " (new)" : "");
    database.ifPresent(place -> LOG.info("Store: {}", place));
    LOG.info("Try next: open {} in a browser, or play with: {}", url, telnet);
    if (server.host() instanceof Inet6Address host && host.isLinkLocalAddress()) {
      LOG.warn("Browsers and many clients cannot open a link-local address. Try --host ::");
    }
    if (server.host().isAnyLocalAddress()) {
      for (String address : network.site().lanAddresses()) {
        LOG.info(
            "On the LAN: http://{}:{}  telnet {} {}",
            address,
            network.httpPort(),
            address,
            network.telnetPort());
      }
    }
    LOG.info("Limits: {}, within the heap and the file limit", server.describeLimits());
    System.out.println("Parlor is ready: " + url + "  " + telnet);
  }
}
