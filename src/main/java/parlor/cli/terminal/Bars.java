package parlor.cli.terminal;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** The look of every command's progress bar. */
public final class Bars {
  private static final int WIDTH = 78;

  private Bars() {}

  /** A bar that redraws one line, and ends that line when it is closed. */
  public static ProgressBarBuilder on(PrintWriter err) {
    return ProgressBar.builder()
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(250)
        .setConsumer(
            new DelegatingProgressBarConsumer(
                line -> err.append('\r').append(line).flush(), WIDTH) {
              @Override
              public void close() {
                err.println();
              }
            });
  }
}
