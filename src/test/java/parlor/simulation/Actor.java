package parlor.simulation;

/** A client that reads, stalls and drops its connection as the seed has it. */
abstract class Actor implements Client {
  final World world;
  FakeSocket socket;
  private int stalledFor;

  Actor(World world) {
    this.world = world;
  }

  @Override
  public final void step() {
    if (stalledFor > 0 && !world.calm) {
      stalledFor--;
      return;
    }
    if (socket == null) {
      socket = connect();
      return;
    }
    for (String frame = socket.read(); frame != null; frame = socket.read()) {
      received(frame);
    }
    if (socket.isAtEnd()) {
      cutOff();
    } else if (world.chance(45)) {
      world.audit.count("drops");
      // Half of the time the server is never told, and the next connection takes over.
      if (world.chance(2)) {
        socket.reset();
      }
      cutOff();
      stalledFor = world.random.nextInt(world.chance(4) ? 60 : 8);
    } else if (world.chance(45)) {
      world.audit.count("stalls");
      stalledFor = world.random.nextInt(50);
    } else {
      act();
    }
  }

  @Override
  public void serverCrashed() {
    cutOff();
  }

  private void cutOff() {
    socket = null;
  }

  /** A new connection, or null if there is nothing to connect to yet. */
  abstract FakeSocket connect();

  abstract void received(String frame);

  abstract void act();
}
