package parlor.games.catalog;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import parlor.games.program.Isolated;

/** The child process of a built-in game with {@code isolation: process}. */
public final class GameProgram {
  private GameProgram() {}

  /** Takes the game's id. */
  public static void main(String[] arguments) throws IOException {
    OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    System.setOut(System.err);
    Isolated.serve(Games.builtIn(arguments[0]).orElseThrow(), System.in, replies);
  }
}
