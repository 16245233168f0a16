package io.sluice.formats.text;

/**
 * One line, without its ending.
 *
 * @param number counts from 1
 * @param text has U+FFFD for bytes that are not UTF-8
 * @param bytes by which Slurm pads columns of fixed width
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Line(long number, String text, byte[] bytes) {
    /** Whether it is empty, or only separators and rules. */
    public boolean isEmpty() {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isLetterOrDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }
}
