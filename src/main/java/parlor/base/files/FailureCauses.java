package parlor.base.files;

import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Says in one line why the disk or the database failed. */
public final class FailureCauses {
  private FailureCauses() {}

  public static String of(Throwable failure) {
    Throwable root = failure;
    // The end of a stream, for one, has no message.
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      root = cause.getMessage() == null ? root : cause;
    }
    if (root instanceof EOFException && root.getMessage() == null) {
      return "the connection or the file ended too soon";
    }
    String message = String.valueOf(root.getMessage()).lines().findFirst().orElse("");
    // The message of these three is only the file's name.
    if (root instanceof AccessDeniedException) {
      return message + ": permission denied";
    }
    if (root instanceof NoSuchFileException) {
      return message + ": no such file or folder";
    }
    if (root instanceof FileAlreadyExistsException) {
      return message + ": a file or a broken link is in the way";
    }
    return message;
  }
}
