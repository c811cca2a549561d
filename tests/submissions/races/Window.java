import javax.swing.JFrame;
import javax.swing.SwingUtilities;

/** Opens a window, and then only waits for a click. */
public class Window {
    public static void main(String[] args) {
        SwingUtilities.invokeLater(() -> new JFrame("Bank").setVisible(true));
    }
}
