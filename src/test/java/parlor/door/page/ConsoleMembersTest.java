package parlor.door.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.ReaderException;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.Media;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Cup;

/** The console's members, roster import and slips, in a browser. */
class ConsoleMembersTest extends ConsoleCase {
  @TempDir Path files;

  @BeforeEach
  void expectRefusals() {
    tab.expectFailedRequests();
  }

  private static String pupils(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> "Pupil %04d;7%c;p%d@example.org\n".formatted(n, 'A' + n % 2, n))
        .collect(joining());
  }

  /** Enlarged, since a screen has too few pixels for every code to be read at its printed size. */
  private static String scan(Locator image) throws IOException, ReaderException {
    image.evaluate(
        "qr => { qr.style = 'position: fixed; inset: 0; width: 700px; height: 700px'; }");
    BufferedImage shot = ImageIO.read(new ByteArrayInputStream(image.screenshot()));
    image.evaluate("qr => { qr.style = ''; }");
    int width = shot.getWidth();
    int[] pixels = shot.getRGB(0, 0, width, shot.getHeight(), null, 0, width);
    RGBLuminanceSource source = new RGBLuminanceSource(width, shot.getHeight(), pixels);
    return new QRCodeReader()
        .decode(
            new BinaryBitmap(new HybridBinarizer(source)),
            Map.of(DecodeHintType.PURE_BARCODE, true))
        .getText();
  }

  private String holderOf(String code) {
    return server.services().signIn().links().holderOf(code).name();
  }

  private JsonNode members() {
    return server.http().get("/admin/members", server.operatorToken()).expect(200);
  }

  @Test
  void aMendedRosterIsImportedAndItsSlipsPrinted() throws IOException, ReaderException {
    server.member("Early Bird", "player", "7A");
    Path roster = files.resolve("class.csv");
    String rows = "Name;Group;Email\nZoë;6<b>;\nEarly Bird;7B;\n" + pupils(22);
    console.follow("Import");
    tab.awaitText("main .warning", "its links open only on this computer");
    Files.writeString(roster, rows + "Bob;7A;<b>\n", ISO_8859_1);
    tab.find("[type=file]").setInputFiles(roster);
    tab.awaitText(".roster-faults li:first-child", "is not UTF-8");
    tab.awaitText(".roster-faults li:last-child", "Row 26: \"<b>\" is not one email address.");
    assertThat(tab.find("[type=file]").inputValue()).as("so that it can be chosen again").isEmpty();
    tab.assertAccessible();

    Files.writeString(roster, rows);
    tab.find("[type=file]").setInputFiles(roster);
    tab.awaitText(".imported", "New members: 23, known already: 1.");
    tab.awaitText(".lines", "Row 3 differs from the member \"Early Bird\"");
    tab.awaitText("tr:has-text('Early Bird')", "Used");
    tab.assertAccessible();
    console.follow("Members");
    console.follow("Import");
    String csv = console.download("Download CSV");
    assertThat(csv).startsWith("\ufeffname,link,email").contains("p21@example.org");

    tab.page().evaluate("() => { window.print = () => document.body.classList.add('printed'); }");
    console.press("Print 23 slips");
    tab.find("body.printed").waitFor();
    tab.page().emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.PRINT));
    try {
      assertThat(tab.find("#console").isVisible()).isFalse();
      Locator first = tab.find("#printout .slip").first();
      assertThat(first.innerText()).contains("Zoë", "6<b>", server.url(), "It works once.");
      String link = scan(first.locator("img"));
      assertThat(csv).contains(link);
      assertThat(holderOf(link)).isEqualTo("Zoë");
      assertThat(link).endsWith(first.locator(".slip-code").innerText());
      String pdf = new String(tab.page().pdf(new Page.PdfOptions().setFormat("A4")), ISO_8859_1);
      assertThat(Pattern.compile("/Type /Page\\b").matcher(pdf).results()).hasSize(3);
    } finally {
      tab.page().emulateMedia(new Page.EmulateMediaOptions().setMedia(null));
    }

    console.press("Import another roster");
    Files.writeString(roster, "PK\3\4");
    tab.find("[type=file]").setInputFiles(roster);
    tab.awaitText(".roster-faults", "That is a workbook");
  }

  @Test
  void pastedRowsGiveSlipsByGroupAndInBatches() {
    console.follow("Import");
    tab.find("textarea").fill(("name;group;email\n" + pupils(201)).replace(';', '\t'));
    console.press("Import these rows");
    tab.button("Print 200 slips").waitFor();
    tab.field("Batch").selectOption("201 to 201 of 201");
    tab.awaitCount("main .slip", 1);
    tab.awaitText("main .slip", "Pupil 0199");
    tab.field("Slips for").selectOption("7A");
    tab.button("Print 101 slips").waitFor();
  }

  @Test
  void aMemberIsFoundAmongManyAndChanged() {
    server.member("Zoë", "player", "7A");
    server
        .http()
        .post("/admin/import", server.operatorToken(), "name;group;email\n" + pupils(120))
        .expect(200);
    console.follow("Members");
    tab.awaitCount("tbody tr", 50);
    console.press("Next");
    tab.awaitText(".pager", "51 to 100 of 121");
    tab.field("Show").selectOption("7A");
    tab.awaitText(".pager", "1 to 50 of 61");
    tab.field("Never signed in").check();
    tab.awaitText(".pager", "1 to 50 of 60");
    tab.field("Never signed in").uncheck();
    tab.field("Search").fill("ZOE");
    tab.awaitCount("tbody tr", 1);

    tab.find("summary").first().click();
    console.submit("Full name", "pupil 0001");
    console.awaitOutcome("\"Pupil 0001\" is a member already");
    tab.field("Full name").fill("Al Bo");
    tab.find("details").getByLabel("Group").fill("<b>, \"8\"");
    console.press("Add");
    tab.awaitText("main .slip", "Al Bo<b>, \"8\"");
    tab.assertAccessible();

    console.follow("Zoë");
    tab.awaitText("h1", "Zoë");
    tab.field("Role").selectOption("Organiser");
    console.submit("Email", "no address");
    console.awaitOutcome("is not one email address");
    console.submit("Email", "zoe@example.org");
    console.awaitOutcome("is a member: organiser, in the group \"7A\".");
    console.submit("Group", "");
    console.awaitOutcome("organiser, in no group.");
    console.press("Make a link");
    assertThat(holderOf(tab.field("Sign-in link").inputValue())).isEqualTo("Zoë");
    tab.assertAccessible();
    console.confirm("Revoke");
    tab.awaitText(".section-heading", "Revoked");
    tab.awaitCount(".slip", 0);
    console.follow("Back to members");
    tab.awaitText("main", "No member fits this search.");
    tab.field("Show").selectOption("In no group");
    tab.awaitText("tbody", "ZoëOrganiserzoe@example.orgRevoked");
  }

  @Test
  void anyAccountOrBotIsReachedByItsName() {
    server.signUp("Walk In");
    String bot = Cup.bot(server, "connect4").account().name();
    console.follow("Members");
    tab.find("summary").last().click();
    console.submit("Its exact name", "Walk In");
    console.press("Make a member");
    tab.button("Save").waitFor();
    assertThat(members().findValuesAsText("name")).containsExactly("Walk In");
    console.confirm("Delete");
    tab.awaitText("main", "This account has been deleted.");
    assertThat(members()).isEmpty();

    console.follow("Back to members");
    tab.find("summary").last().click();
    console.submit("Its exact name", bot);
    tab.awaitText("h1", bot);
    tab.awaitCount("form", 0);
    console.press("Disconnect");
    console.awaitOutcome("No player \"" + bot + "\" has a line connection");
    console.confirm("Reissue token");
    String token = tab.field("New token").inputValue();
    assertThat(server.services().accounts().authenticate(token).orElseThrow().name())
        .isEqualTo(bot);
  }
}
