package parlor.cli.terminal;

import parlor.app.Version;
import picocli.CommandLine.IVersionProvider;

/** What {@code --version} prints. */
public final class Release implements IVersionProvider {
  @Override
  public String[] getVersion() {
    return new String[] {"Parlor " + Version.NUMBER};
  }
}
