// question: How many stop signs do two consumers need?
//+ // fix: Each consumer gets its own.

final int STOP = -1;
ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);

void main() {
  start(() -> consume());
  start(() -> consume());
  queue.put(1);
  queue.put(2);
  queue.put(STOP);
  //+ queue.put(STOP);
}

void consume() {
  for (int item = queue.take(); item != STOP; item = queue.take()) {
    print(item);
  }
}
