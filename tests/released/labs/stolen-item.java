// question: Is the item still there when await returns?
//+ // fix: A consumer tests its condition again.

ReentrantLock lock = new ReentrantLock();
Condition notEmpty = lock.newCondition();
int items;

void main() {
  start(() -> consume());
  start(() -> consume());
  for (int n = 0; n < 2; n++) {
    lock.lock();
    items++;
    notEmpty.signal();
    lock.unlock();
  }
}

void consume() {
  lock.lock();
  try {
    if (items == 0) notEmpty.await(); //-
    //+ while (items == 0) notEmpty.await();
    assert items > 0;
    items--;
  } finally {
    lock.unlock();
  }
}
