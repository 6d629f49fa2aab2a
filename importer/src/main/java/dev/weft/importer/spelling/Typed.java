package dev.weft.importer.spelling;

/// What keyboards add to a value that is no part of it.
final class Typed {
    /// East Asian keyboards give each printable ASCII character as a twin of full width, in the same order.
    private static final char FIRST_WIDE = '！';

    private static final char LAST_WIDE = '～';

    private Typed() {}

    /// Without padding, and with ASCII for its wide twins. Unicode's NFKC would go too far, and make `5²` into 52.
    static String plain(String text) {
        char[] characters = text.trim().toCharArray();
        for (int at = 0; at < characters.length; at++) {
            if (characters[at] >= FIRST_WIDE && characters[at] <= LAST_WIDE) {
                characters[at] = (char) (characters[at] - FIRST_WIDE + '!');
            }
        }
        return new String(characters);
    }
}
