public class PingPong {
    enum Side {
        PING("ping"), PONG("pong");

        private final String sound;

        Side(String sound) { this.sound = sound; }

        Side other() { return values()[1 - ordinal()]; }
    }

    private Side turn = Side.PING;

    private class Player implements Runnable {
        private final Side side;

        Player(Side side) { this.side = side; }

        public void run() {
            for (int round = 0; round < 2; round++) {
                synchronized (PingPong.this) {
                    while (turn != side) {
                        try {
                            PingPong.this.wait();
                        } catch (InterruptedException e) {
                            e.printStackTrace();
                            return;
                        }
                    }
                    switch (side) {
                        case PING:
                            System.out.print(side.sound + "-");
                            break;
                        default:
                            System.out.println(side);
                    }
                    turn = side.other();
                    PingPong.this.notifyAll();
                }
            }
        }
    }

    public static void main(String[] args) {
        PingPong table = new PingPong();
        for (Side side : Side.values()) new Thread(table.new Player(side)).start();
    }
}
