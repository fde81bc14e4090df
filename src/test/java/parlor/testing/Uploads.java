package parlor.testing;

/** Uploads a bot as a form. */
public final class Uploads {
  private Uploads() {}

  /** The other fields come as name, value, name, value. */
  public static Http.Answer send(
      Http http, String token, String file, String source, String... fields) {
    StringBuilder form = new StringBuilder();
    String part = "--edge\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n%s\r\n";
    for (int at = 0; at < fields.length; at += 2) {
      form.append(part.formatted(fields[at], "", fields[at + 1]));
    }
    form.append(part.formatted("file", "; filename=\"" + file + "\"", source))
        .append("--edge--\r\n");
    return http.send(
        "POST",
        "/api/me/uploads",
        token,
        form.toString(),
        "Content-Type",
        "multipart/form-data; boundary=edge");
  }
}
