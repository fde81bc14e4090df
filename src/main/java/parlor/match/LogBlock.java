package parlor.match;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A run of a live match's entries, compressed to about a seventh. For any thread. */
final class LogBlock {
  private final byte[] compressed;

  LogBlock(List<EncodedEntry> entries) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(bytes, deflater)) {
      out.write(EncodedEntry.join(entries));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    compressed = bytes.toByteArray();
  }

  int bytes() {
    return compressed.length;
  }

  List<EncodedEntry> inflate() {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
      return EncodedEntry.split(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
