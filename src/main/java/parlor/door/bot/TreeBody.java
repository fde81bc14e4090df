package parlor.door.bot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Iterator;
import parlor.base.concurrent.BoundedPool;
import parlor.net.http.Reply;
import parlor.net.json.JsonPieces;

/** A reply that ends with a roll's whole tree, which can have millions of turns. */
final class TreeBody {
  private TreeBody() {}

  /** The fields, and the tree as {@code legalMoves}. It is called on the pool. */
  static Reply reply(ObjectNode fields, Iterator<byte[]> chunks, BoundedPool pool) {
    return Reply.jsonInPieces(
        fields.set("legalMoves", JsonPieces.encoded(chunks)), pool, chunks, 0);
  }
}
