// question: Which semaphore comes first?
//+ // fix: The producer waits for room before it takes the mutex.

Semaphore mutex = new Semaphore(1);
Semaphore room = new Semaphore(2);
Semaphore items = new Semaphore(0);
int[] buffer = new int[2];
int in, out;

void main() {
  start(() -> produce());
  for (int n = 0; n < 3; n++) {
    items.acquire();
    mutex.acquire();
    print(buffer[out++ % 2]);
    mutex.release();
    room.release();
  }
}

void produce() {
  for (int item = 1; item <= 3; item++) {
    //+ room.acquire();
    mutex.acquire();
    room.acquire(); //-
    buffer[in++ % 2] = item;
    mutex.release();
    items.release();
  }
}
