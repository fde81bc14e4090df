package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.BoundingBox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.testing.HttpSeat;
import parlor.testing.TestServer;

/** Every part, shape and kind of move, on boards that each test sends to a program to show. */
class BoardDataInBrowserTest extends BoardDataCase {
  private static final String CHESS =
      """
      [{'kind':'grid','style':'checkered','cells':['..k.r','P....','...n.','.....','R.K..'],
        'rows':['5','4','3','2','1'],'last':['e4','d3'],
        'pieces':{'K':{'shape':'king','color':'white','seat':0},'R':{'shape':'rook','color':'white'},
                  'P':{'shape':'pawn','color':'white'},'k':{'shape':'king','color':'black','seat':1},
                  'r':{'shape':'rook','color':'black'},'n':{'shape':'knight','color':'black'}}},
       {'kind':'cards','seat':0,'label':'Hand',
        'cards':['QS','10H','10H',{'name':'wall','color':'blue'},{'name':'leap','text':'Leap far'}]},
       {'kind':'dice','dice':[4,null,12]},
       {'kind':'counters','counters':[{'label':'Round','value':2}]}]""";
  private static final String CHESS_OPTIONS =
      """
      [{'said':'rook','from':'a1','to':'a3'},{'said':'king','from':'c1','to':'c2'},
       {'said':'queen','from':'a4','to':'a5','label':'Queen'},
       {'said':'knight','from':'a4','to':'a5','label':'Knight'},
       {'said':'wall','card':'wall','cell':'b2'},{'said':'discard','card':'wall','label':'Discard'},
       {'said':'leap','card':'leap','from':'c1','to':'d3'},
       {'said':'ten','card':'10H'},{'said':'pass','label':'Pass'}]""";

  private int lines;

  @BeforeAll
  static void start(@TempDir Path data) {
    server =
        new TestServer(
            data, hosting("gallery", "src/test/resources/parlor/games/program/gallery.py"));
  }

  /** Seats the tab at this board. Single quotes stand for double ones. */
  private HttpSeat show(String board, String options) {
    HttpSeat ann =
        HttpSeat.create(
            server.http(),
            "{'game':'gallery','name':'Ann','seats':['open','open'],'turn_limit':600,'private':false}");
    ann.invite(1, "Bo").act("{'type':'show','board':%s,'options':%s}".formatted(board, options));
    lines = 2;
    tab.sit(ann);
    tab.awaitTurn();
    return ann;
  }

  private void assertPlayed(String said) {
    tab.awaitCount(".transcript li", ++lines);
    tab.awaitText(".transcript li:last-child", "Ann plays " + said + ".");
    tab.awaitTurn();
  }

  private Locator anyCell(String name) {
    return tab.find(".cells [aria-label^='" + name + ",']");
  }

  private void click(String... names) {
    for (String name : names) {
      tab.click(tab.cell(name).last());
    }
  }

  @Test
  void clicksPlayMovesOfOneTwoAndThreePicks() {
    show(CHESS, CHESS_OPTIONS);
    tab.awaitCount(".movable", 3);
    click("c1", "a1");
    assertThat(tab.boardLabels().toString())
        .contains("a1, white rook, selected", "a3, empty, move here")
        .doesNotContain("c2, empty, move here");
    tab.assertAccessible();
    click("a3");
    assertPlayed("rook");

    click("a4", "a5");
    tab.button("Knight").click();
    assertPlayed("knight");
    click("blue wall");
    tab.button("Discard").click();
    assertPlayed("discard");
    click("blue wall", "b2");
    assertPlayed("wall");
    click("Leap far", "c1", "d3");
    assertPlayed("leap");
    click("10 of hearts");
    assertPlayed("ten");

    click("a1");
    tab.click(anyCell("e1"));
    tab.awaitCount(".selected", 0);
    tab.button("Pass").click();
    assertPlayed("pass");
    PhoneLayoutTest.assertInView(tab, ".status", ".board", ".dice-row", ".options .button");
  }

  @Test
  void aMouseAndAFingerDrag() {
    show(CHESS, CHESS_OPTIONS);
    drag(tab.cell("a1"), anyCell("b3"));
    tab.awaitCount(".selected, .carried", 0);
    carry(tab.cell("a1"), anyCell("a3"));
    tab.saveScreenshot(1024);
    BoundingBox carried = tab.find(".carried").boundingBox();
    BoundingBox target = anyCell("a3").boundingBox();
    assertThat(carried.x + carried.width / 2).isBetween(target.x, target.x + target.width);
    assertThat(carried.y + carried.height / 2).isBetween(target.y, target.y + target.height);
    tab.page().mouse().up();
    assertPlayed("rook");
    drag(tab.cell("10 of hearts").first(), anyCell("c3"));
    assertPlayed("ten");
    click("Leap far");
    drag(tab.cell("c1"), anyCell("d3"));
    assertPlayed("leap");

    CDPSession screen = tab.page().context().newCDPSession(tab.page());
    touch(screen, "touchStart", tab.cell("blue wall"));
    touch(screen, "touchMove", anyCell("d4"));
    touch(screen, "touchMove", anyCell("b2"));
    tab.awaitCount(".carried", 1);
    screen.send("Input.dispatchTouchEvent", parse("{'type':'touchEnd','touchPoints':[]}"));
    screen.detach();
    assertPlayed("wall");
  }

  private static void touch(CDPSession screen, String type, Locator at) {
    BoundingBox box = at.boundingBox();
    screen.send(
        "Input.dispatchTouchEvent",
        parse(
            "{'type':'%s','touchPoints':[{'x':%s,'y':%s}]}"
                .formatted(type, box.x + box.width / 2, box.y + box.height / 2)));
  }

  private static JsonObject parse(String json) {
    return JsonParser.parseString(json).getAsJsonObject();
  }

  @Test
  void theKeyboardHasOneStopForEachPartAndNeverLosesItsPlace() {
    show(CHESS, CHESS_OPTIONS);
    tab.awaitCount(".cells [tabindex='0']", 2);
    tab.cell("a4").focus();
    press("Enter", "ArrowUp", "Space");
    tab.awaitText(".options :focus", "Queen");
    press("Escape");
    tab.awaitCount(".selected", 0);
    assertThat(focused()).isEqualTo("a5, empty");
    press("ArrowDown", "Enter", "ArrowUp", "Enter");
    tab.awaitText(".options :focus", "Queen");
    press("Enter");
    assertPlayed("queen");

    press("Tab", "ArrowRight", "ArrowRight", "Enter");
    tab.awaitCount(":focus[aria-label='b2, empty, move here']", 1);
    press("Enter");
    assertPlayed("wall");
    assertThat(anyCell("d3").getAttribute("aria-description")).isEqualTo("last move");
  }

  @Test
  void aBoardWithOnlyButtonsKeepsTheKeyboardsPlace() {
    show("[{'kind':'dice','dice':[3]}]", "[{'said':'roll','label':'Roll'}]");
    tab.button("Roll").press("Enter");
    assertPlayed("roll");
    assertThat(focused()).isEqualTo("Your options");
    press("Tab", "Enter");
    assertPlayed("roll");
  }

  @Test
  void arrowsCrossHolesAndAFlippedBoardKeepsItsNames() {
    show(
        """
        [{'kind':'hex','style':'wood','cells':['  ...',' .x..','.. o.','.... ','...  '],'last':['d3'],
          'flip_for':[0],'pieces':{'x':{'color':'black'},'o':{'color':'white'}},
          'edges':{'top':'black','bottom':'white'}},
         {'kind':'grid','numbered':1,'cells':['. .','...',' .A'],'label':'Second'}]""",
        "[{'said':'it','cell':'c1'},{'said':'six','cell':'6'}]");
    assertThat((List<?>) tab.boardLabels()).first().isEqualTo("c5, empty");
    anyCell("d3").focus();
    press("ArrowRight");
    assertThat(focused()).isEqualTo("b3, empty");
    press("ArrowDown", "ArrowDown");
    assertThat(focused()).isEqualTo("c1, empty");
    tab.assertAccessible();
    press("Enter");
    assertPlayed("it");
    press("Tab");
    assertThat(focused()).isEqualTo("Cell 6, empty");
  }

  @Test
  void everyShapeColourAndStyleIsDrawn() {
    List<String> colors =
        List.of("black white red blue green yellow orange purple gray".split(" "));
    List<String> shapes =
        List.of("disc ring cross square diamond triangle star dot queen text".split(" "));
    ObjectNode grid = Json.object().put("kind", "grid");
    for (int row = 0; row < colors.size(); row++) {
      ArrayNode keys = grid.withArrayProperty("cells").addArray();
      for (String shape : shapes) {
        String key = "k" + row + shapes.indexOf(shape);
        keys.add(key);
        ObjectNode piece = grid.withObjectProperty("pieces").putObject(key);
        piece.put("shape", shape).put("color", colors.get(row));
        if (shape.equals("text") || (shape.equals("square") && row % 2 == 0)) {
          piece.put("text", "128".substring(row % 3));
        }
      }
    }
    ArrayNode board = Json.array();
    List.of("plain", "checkered", "green", "wood")
        .forEach(style -> board.add(grid.deepCopy().put("style", style).put("label", style)));
    show(board.toString(), "[{'said':'it','cell':'a1'}]");

    shapes.subList(0, 9).forEach(shape -> tab.awaitCount(".data-piece." + shape, 4 * 9));
    assertThat(
            tab.find(".style-wood .disc .stamp")
                .evaluateAll("all => new Set(all.map(one => one.getAttribute('d'))).size"))
        .as("a stamp for each colour but black and white")
        .isEqualTo(7);
    assertThat(tab.boardLabels().toString())
        .contains("a3, red disc", "d3, red square 8", "j1, black 128");
    tab.page().setViewportSize(1800, 1400);
    tab.saveScreenshot(1800);
    tab.assertAccessible();
  }

  @Test
  void aHandOfThirteenWordsLeavesItsButtonInView() {
    List<String> hand = IntStream.range(0, 13).mapToObj(n -> "'card " + n + "'").toList();
    show(
        """
        [{'kind':'cards','seat':1,'cards':[null,null]},
         {'kind':'cards','label':'Stock','layout':'pile','cards':[null]},
         {'kind':'text','text':'Blue is to follow'},{'kind':'cards','seat':0,'cards':%s}]"""
            .formatted(hand),
        "[{'said':'it','label':'Draw'}]");
    for (int[] size : new int[][] {{1280, 720}, {375, 667}}) {
      tab.page().setViewportSize(size[0], size[1]);
      assertThat(tab.find(".data-board").evaluate("all => all.scrollHeight - all.clientHeight"))
          .isEqualTo(0);
    }
  }

  @Test
  void aGamesWordsStayText() {
    String markup = "<img src=x onerror=a()>";
    HttpSeat ann =
        show(
            """
            [{'kind':'cards','seat':1,'cards':[null,null,null,null,null]},
             {'kind':'cards','label':'%1$s','layout':'pile','cards':[null,'constructor']},
             {'kind':'cards','cards':[]},
             {'kind':'cards','cards':[{'name':'__proto__','text':'%1$s','caption':'{1} %1$s'}]},
             {'kind':'text','text':'{0} and {7}: %1$s'},
             {'kind':'counters','counters':[{'label':'%1$s','value':'<b>'}]},
             {'kind':'scores','scores':[1,-2]},
             {'kind':'cards','seat':0,'cards':['AS','2S','3S','4S','5H','6H','7H','8D','9D','10C','JC','QC','KC',
               {'name':'r7','text':'7','color':'red'},{'name':'y2','text':'+2','color':'yellow'},null]}]"""
                .formatted(markup),
            "[{'said':'it','card':'__proto__'},{'said':'ace','card':'AS'},{'said':'that','label':'%s'}]"
                .formatted(markup));
    tab.awaitText(".sentence", "Ann and Seat 7: " + markup);
    tab.awaitText(".options", markup);
    assertThat(tab.boardLabels().toString())
        .contains("constructor, top of 2 cards", "Bo " + markup);
    tab.awaitCount("[aria-label='Bo: 5 cards, face down']", 1);
    tab.awaitCount("main :is(img, b)", 0);
    tab.assertAccessible();
    click(markup);
    assertPlayed("it");

    tab.open("/");
    awaitOnWall(tab, "[href$='" + ann.table() + "'] .stage");
    tab.awaitText("[href$='" + ann.table() + "'] .stage", markup);
    tab.awaitCount("main :is(img, b)", 0);
    tab.assertAccessible();
  }

  /** A match that was stored before boards were checked may have anything in that field. */
  @Test
  void aBoardThatCannotBeDrawnGivesWayToText() {
    show("[{'kind':'text','text':'Fine'}]", "[{'said':'it','label':'Go'}]");
    tab.page()
        .route(
            "**/views?*",
            route ->
                route.fulfill(
                    new Route.FulfillOptions()
                        .setContentType("application/json")
                        .setBody("[{\"board_data\":[{\"kind\":\"grid\"}],\"heap\":3}]")));
    tab.button("Go").click();
    tab.awaitText(".board-notice", "could not be drawn");
    tab.awaitText(".generic pre", "heap: 3");
    assertPlayed("it");
    tab.page().unrouteAll();
    tab.button("Go").click();
    tab.awaitText(".sentence", "Fine");
    tab.awaitCount(".board-notice", 0);
    assertPlayed("it");
  }
}
