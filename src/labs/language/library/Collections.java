public interface Iterator<E> {
  public boolean hasNext();

  public E next();

  public default void remove() { throw new UnsupportedOperationException("remove"); }
}

public class NoSuchElementException extends RuntimeException {
  public NoSuchElementException() {}
  public NoSuchElementException(String message) { super(message); }
}

public class ConcurrentModificationException extends RuntimeException {
  public ConcurrentModificationException() {}
}

/** Every collection is an `Items`. The interfaces add their methods on top of the five hidden ones. */
public sealed interface Collection<E> extends Iterable<E> {
  /** Begins a method that only reads. Returns the size. */
  int look();

  /** Begins a method that may change the collection. Returns the size. */
  int change();

  E itemAt(int index);

  void insertAt(int index, E item);

  E removeAt(int index);

  public default int size() { return look(); }
  public default boolean isEmpty() { return look() == 0; }
  public default boolean contains(Object item) { return find(item, look()) >= 0; }

  default int find(Object item, int size) {
    for (int index = 0; index < size; index++) {
      if (item == null ? itemAt(index) == null : item.equals(itemAt(index))) return index;
    }
    return -1;
  }

  public default boolean add(E item) {
    insertAt(change(), item);
    return true;
  }

  public default boolean remove(Object item) {
    int index = find(item, change());
    if (index >= 0) removeAt(index);
    return index >= 0;
  }

  public default void clear() {
    for (int size = change(); size > 0; size--) removeAt(size - 1);
  }

  public default Object[] toArray() {
    Object[] all = new Object[look()];
    for (int index = 0; index < all.length; index++) all[index] = itemAt(index);
    return all;
  }

  public default boolean addAll(Collection<? extends E> others) {
    Object[] all = others.toArray();
    for (Object item : all) add((E) item);
    return all.length > 0;
  }

  public default boolean removeIf(Predicate<? super E> isUnwanted) {
    boolean hasChanged = false;
    for (Iterator<E> items = iterator(); items.hasNext(); ) {
      if (isUnwanted.test(items.next())) {
        items.remove();
        hasChanged = true;
      }
    }
    return hasChanged;
  }
}

@Shown("{items}")
abstract class Items<E> implements Collection<E> {
  int size;
  /** The length depends only on the size, so that equal collections are equal states of a search. */
  Object[] items = new Object[2];
  /** Each change discards this token, so an iterator with the old token sees the change. Java counts the changes
   * instead, but a counter would give the search endless new states. */
  Object unchanged;

  int look() {
    reads(this);
    return size;
  }

  int change() {
    writes(this);
    return size;
  }

  E itemAt(int index) { return (E) items[index]; }

  void insertAt(int index, E item) {
    if (size == items.length) resize(2 * size);
    copyElements(items, index, items, index + 1, size - index);
    items[index] = item;
    size++;
    unchanged = null;
  }

  E removeAt(int index) {
    E item = itemAt(index);
    size--;
    copyElements(items, index + 1, items, index, size - index);
    items[size] = null;
    if (size >= 2 && 2 * size == items.length) resize(size);
    unchanged = null;
    return item;
  }

  private void resize(int length) {
    Object[] resized = new Object[length];
    copyElements(items, 0, resized, 0, size);
    items = resized;
  }

  public Iterator<E> iterator() {
    look();
    return new Cursor();
  }

  private class Cursor implements Iterator<E> {
    private int next;
    private boolean canRemove;
    private Object expected = mark();

    private Object mark() {
      if (unchanged == null) unchanged = new Object();
      return unchanged;
    }

    public boolean hasNext() {
      int size = look();
      return Items.this instanceof ArrayList ? next != size : next < size;
    }

    public E next() {
      look();
      if (expected != unchanged) throw new ConcurrentModificationException();
      if (next >= size) throw new NoSuchElementException();
      canRemove = true;
      return itemAt(next++);
    }

    public void remove() {
      change();
      if (!canRemove) throw new IllegalStateException();
      if (expected != unchanged) throw new ConcurrentModificationException();
      canRemove = false;
      removeAt(--next);
      expected = mark();
    }
  }

  public boolean equals(Object other) {
    if (!(this instanceof List && other instanceof List)) return this == other;
    Object[] own = toArray();
    Object[] others = ((List<?>) other).toArray();
    for (int i = 0; i < own.length && own.length == others.length; i++) {
      if (own[i] == null ? others[i] != null : !own[i].equals(others[i])) return false;
    }
    return own.length == others.length;
  }

  public String toString() {
    String text = null;
    for (Object item : toArray()) text = text == null ? "[" + item : text + ", " + item;
    return text == null ? "[]" : text + "]";
  }
}

public sealed interface List<E> extends Collection<E> {
  public static <T> List<T> of(T... items) {
    FixedList<T> list = new FixedList<>();
    for (T item : items) {
      if (item == null) throw new NullPointerException();
      list.insertAt(list.size, item);
    }
    return list;
  }

  void setAt(int index, E item);

  default int checked(int index, int size, boolean mayBeEnd) {
    if (index >= 0 && (index < size || (mayBeEnd && index == size))) return index;
    if (mayBeEnd || this instanceof LinkedList) {
      throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
    }
    throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size);
  }

  public default E get(int index) { return itemAt(checked(index, look(), false)); }
  public default void add(int index, E item) { insertAt(checked(index, change(), true), item); }
  public default E remove(int index) { return removeAt(checked(index, change(), false)); }
  public default int indexOf(Object item) { return find(item, look()); }

  public default E set(int index, E item) {
    E old = itemAt(checked(index, change(), false));
    setAt(index, item);
    return old;
  }
}

abstract class ListItems<E> extends Items<E> implements List<E> {
  void setAt(int index, E item) { items[index] = item; }
}

final class FixedList<E> extends ListItems<E> {
  int look() { return size; }
  int change() { throw new UnsupportedOperationException(); }
}

public final class ArrayList<E> extends ListItems<E> {
  public ArrayList() {}
  public ArrayList(int capacity) {}
  public ArrayList(Collection<? extends E> first) { addAll(first); }
}

public sealed interface Queue<E> extends Collection<E> {
  default void checkNotEmpty(int size) {
    if (size == 0) throw new NoSuchElementException();
  }

  public default boolean offer(E item) { return add(item); }
  public default E peek() { return look() == 0 ? null : itemAt(0); }
  public default E poll() { return change() == 0 ? null : removeAt(0); }

  public default E element() {
    checkNotEmpty(look());
    return itemAt(0);
  }

  public default E remove() {
    checkNotEmpty(change());
    return removeAt(0);
  }
}

public sealed interface Deque<E> extends Queue<E> {
  public default void addFirst(E item) {
    change();
    insertAt(0, item);
  }

  public default boolean offerFirst(E item) {
    addFirst(item);
    return true;
  }

  public default void addLast(E item) { add(item); }
  public default boolean offerLast(E item) { return add(item); }
  public default void push(E item) { addFirst(item); }
  public default E pop() { return remove(); }
  public default E removeFirst() { return remove(); }
  public default E pollFirst() { return poll(); }
  public default E getFirst() { return element(); }
  public default E peekFirst() { return peek(); }

  public default E peekLast() {
    int size = look();
    return size == 0 ? null : itemAt(size - 1);
  }

  public default E pollLast() {
    int size = change();
    return size == 0 ? null : removeAt(size - 1);
  }

  public default E getLast() {
    int size = look();
    checkNotEmpty(size);
    return itemAt(size - 1);
  }

  public default E removeLast() {
    int size = change();
    checkNotEmpty(size);
    return removeAt(size - 1);
  }
}

public final class LinkedList<E> extends ListItems<E> implements Deque<E> {
  public LinkedList() {}
  public LinkedList(Collection<? extends E> first) { addAll(first); }
}

public final class ArrayDeque<E> extends Items<E> implements Deque<E> {
  public ArrayDeque() {}
  public ArrayDeque(int capacity) {}
  public ArrayDeque(Collection<? extends E> first) { addAll(first); }

  void insertAt(int index, E item) {
    if (item == null) throw new NullPointerException();
    super.insertAt(index, item);
  }
}
