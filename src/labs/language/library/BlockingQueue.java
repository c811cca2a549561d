public sealed interface BlockingQueue<E> extends Queue<E> {
  public void put(E item);

  public E take();

  public boolean offer(E item, long time, TimeUnit unit);

  public E poll(long time, TimeUnit unit);

  public int remainingCapacity();

  public default int drainTo(Collection<? super E> others) {
    if (others instanceof BlockingQueue) unsupported("drainTo from one BlockingQueue to another");
    Object[] all = new Object[change()];
    for (int i = 0; i < all.length; i++) all[i] = removeAt(0);
    for (Object item : all) others.add((E) item);
    return all.length;
  }
}

abstract class BoundedItems<E> extends Items<E> implements BlockingQueue<E> {
  private final int capacity;
  /** True while the queue calls an item's `equals`. Java keeps other threads out meanwhile, which a lab cannot simulate. */
  private boolean isComparing;

  BoundedItems(int capacity) {
    if (capacity <= 0) throw new IllegalArgumentException();
    this.capacity = capacity;
  }

  int look() {
    step(this);
    checkNotComparing();
    return size;
  }

  int find(Object item, int size) {
    isComparing = true;
    try {
      return super.find(item, size);
    } finally {
      isComparing = false;
    }
  }

  private void checkNotComparing() {
    if (isComparing) unsupported("the use of a BlockingQueue while it is calling an item's equals");
  }

  int change() { return look(); }

  public int size() {
    int found = look();
    tell(this, "finds {it} item{s} in {this}", found);
    return found;
  }

  public boolean isEmpty() { return size() == 0; }

  private boolean putWithin(E item, int patience) {
    if (item == null) throw new NullPointerException();
    boolean hasRoom = waitUntil(size < capacity, "waits for room in {this}", this, 0, patience);
    checkNotComparing();
    if (!hasRoom) {
      tell(this, "finds {this} full", null);
      return false;
    }
    insertAt(size, item);
    tell(this, "puts {it} in {this}", item);
    return true;
  }

  private E takeWithin(int patience) {
    boolean hasOne = waitUntil(size > 0, "waits for an item in {this}", this, 0, patience);
    checkNotComparing();
    if (!hasOne) {
      tell(this, "finds {this} empty", null);
      return null;
    }
    E item = removeAt(0);
    tell(this, "takes {it} from {this}", item);
    return item;
  }

  public void put(E item) { putWithin(item, FOR_EVER); }
  public boolean offer(E item) { return putWithin(item, NO_WAIT); }
  public boolean offer(E item, long time, TimeUnit unit) { return putWithin(item, unit.asPatience(time)); }
  public E take() { return takeWithin(FOR_EVER); }
  public E poll() { return takeWithin(NO_WAIT); }
  public E poll(long time, TimeUnit unit) { return takeWithin(unit.asPatience(time)); }
  public int remainingCapacity() { return capacity - look(); }

  public boolean add(E item) {
    if (!offer(item)) throw new IllegalStateException("Queue full");
    return true;
  }

  public Iterator<E> iterator() {
    unsupported("a loop over the items of a BlockingQueue");
    return null;
  }
}

public final class ArrayBlockingQueue<E> extends BoundedItems<E> {
  public ArrayBlockingQueue(int capacity) { super(capacity); }
  public ArrayBlockingQueue(int capacity, boolean isFair) { super(capacity); }
}

public final class LinkedBlockingQueue<E> extends BoundedItems<E> {
  public LinkedBlockingQueue() { super(Integer.MAX_VALUE); }
  public LinkedBlockingQueue(int capacity) { super(capacity); }
}
