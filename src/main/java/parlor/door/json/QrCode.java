package parlor.door.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitArray;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import java.util.Base64;

/**
 * A link as a picture that a phone can scan. It takes a millisecond, so it is for no I/O thread.
 */
public final class QrCode {
  private QrCode() {}

  /** Each run of dark modules is one stroke. */
  public static byte[] svg(String link) {
    BitMatrix modules = encode(link);
    int side = modules.getWidth();
    StringBuilder dark = new StringBuilder();
    for (int y = 0; y < side; y++) {
      BitArray row = modules.getRow(y, null);
      dark.append("M0 ").append(y).append(".5");
      int end = 0;
      for (int start = row.getNextSet(0); start < side; start = row.getNextSet(end)) {
        dark.append('m').append(start - end).append(" 0h");
        end = row.getNextUnset(start);
        dark.append(end - start);
      }
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %s %s" shape-rendering="crispEdges">
        <rect width="100%%" height="100%%" fill="#fff"/><path stroke="#000" d="%s"/></svg>
        """
        .formatted(side, side, dark)
        .getBytes(UTF_8);
  }

  /** The same as the {@code src} of an image. */
  public static String dataUri(String link) {
    return "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(svg(link));
  }

  private static BitMatrix encode(String link) {
    try {
      return new QRCodeWriter().encode(link, BarcodeFormat.QR_CODE, 0, 0);
    } catch (WriterException e) {
      throw new IllegalArgumentException("The link is too long for a QR code", e);
    }
  }
}
