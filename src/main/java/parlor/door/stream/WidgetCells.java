package parlor.door.stream;

import java.util.BitSet;
import java.util.Iterator;
import java.util.List;

/** Some cells of the wall, in order and as a set. Immutable. */
final class WidgetCells implements Iterable<WallWidgets.Cell> {
  private final List<WallWidgets.Cell> cells;
  private final BitSet slots = new BitSet();

  WidgetCells(List<WallWidgets.Cell> cells) {
    this.cells = cells;
    cells.forEach(cell -> slots.set(cell.slot()));
  }

  boolean areAllIn(BitSet otherSlots) {
    BitSet missing = slots.get(0, slots.length());
    missing.andNot(otherSlots);
    return missing.isEmpty();
  }

  @Override
  public Iterator<WallWidgets.Cell> iterator() {
    return cells.iterator();
  }
}
