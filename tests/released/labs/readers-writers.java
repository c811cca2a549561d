// question: Who locks the room for the readers?
//+ // fix: The first reader takes the room before it lets another reader count itself.

Semaphore mutex = new Semaphore(1);
Semaphore room = new Semaphore(1);
int readers, left, right;

void main() {
  start(() -> read());
  start(() -> read());
  room.acquire();
  left = 1;
  right = 1;
  room.release();
}

void read() {
  mutex.acquire();
  boolean isFirst = ++readers == 1;
  mutex.release(); //-
  if (isFirst) room.acquire();
  //+ mutex.release();
  assert left == right;
  mutex.acquire();
  if (--readers == 0) room.release();
  mutex.release();
}
