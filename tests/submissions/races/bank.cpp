// Small programs with no board. The argument names the one to run.
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>

static int balance;
static std::timed_mutex guard;

static void work(const std::string &name) {
    if (name == "race") balance += 1;
    if (name == "throws") throw std::runtime_error("overdrawn");
    std::unique_lock<std::timed_mutex> held(guard, std::defer_lock);
    while (name == "tries" && !held.try_lock_for(std::chrono::milliseconds(5))) {}
    if (!held) held.lock();
    if (name == "right" || name == "tries") balance++;
    if (name == "locks-twice") guard.lock();
}

int main(int, char **arguments) {
    std::thread one(work, arguments[1]), other(work, arguments[1]);
    one.join();
    other.join();
}
