// question: Can five philosophers starve together?
//+ // fix: Only four may sit down at once.

final int N = 5;
ReentrantLock[] forks = new ReentrantLock[N];
//+ Semaphore seats = new Semaphore(N - 1);

void main() {
  for (int i = 0; i < N; i++) forks[i] = new ReentrantLock();
  for (int i = 0; i < N; i++) {
    int seat = i;
    start(() -> dine(seat));
  }
}

void dine(int seat) {
  ReentrantLock left = forks[seat], right = forks[(seat + 1) % N];
  //+ seats.acquire();
  left.lock();
  right.lock();
  right.unlock();
  left.unlock();
  //+ seats.release();
}
