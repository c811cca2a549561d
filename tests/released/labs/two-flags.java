// question: Are two flags enough for mutual exclusion?
//+ // fix: The second thread lowers its flag while it waits.

volatile boolean wants0, wants1;
int visits;

void main() {
  start(() -> first());
  start(() -> second());
}

void first() {
  wants0 = true;
  while (wants1) { }
  visits++;
  wants0 = false;
}

void second() {
  wants1 = true;
  while (wants0) {
    //+ wants1 = false;
    //+ while (wants0) { }
    //+ wants1 = true;
  }
  visits++;
  wants1 = false;
}

void check() {
  assert visits == 2;
}
