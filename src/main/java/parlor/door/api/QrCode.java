package parlor.door.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;

/** A link as a picture that a phone can scan. */
final class QrCode {
  private QrCode() {}

  static byte[] svg(String link) {
    BitMatrix modules = encode(link);
    int side = modules.getWidth();
    StringBuilder dark = new StringBuilder();
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        if (modules.get(x, y)) {
          dark.append('M').append(x).append(' ').append(y).append("h1v1h-1z");
        }
      }
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %s %s" shape-rendering="crispEdges">
        <rect width="100%%" height="100%%" fill="#fff"/><path d="%s"/></svg>
        """
        .formatted(side, side, dark)
        .getBytes(UTF_8);
  }

  private static BitMatrix encode(String link) {
    try {
      return new QRCodeWriter().encode(link, BarcodeFormat.QR_CODE, 0, 0);
    } catch (WriterException e) {
      throw new IllegalArgumentException("The link is too long for a QR code", e);
    }
  }
}
