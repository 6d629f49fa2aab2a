package dev.weft.importer.spelling;

/// Steps through a value without its padding. Regular expressions would take ten times as long over a column.
final class Cursor {
    /// What [#peek] gives at the end, and [#takeAny] if it takes nothing.
    static final char NONE = Character.MAX_VALUE;

    /// East Asian keyboards give each printable ASCII character as a twin of full width, in the same order. They are
    /// read as that character. Unicode's NFKC would go too far, and make `5²` into 52.
    private static final char FIRST_WIDE = '！';

    private static final char LAST_WIDE = '～';

    /// The place of the next character, which may be set back.
    int at;

    private final char[] text;

    Cursor(String value) {
        text = value.trim().toCharArray();
        for (int i = 0; i < text.length; i++) {
            if (text[i] >= FIRST_WIDE && text[i] <= LAST_WIDE) {
                text[i] = (char) (text[i] - FIRST_WIDE + '!');
            }
        }
    }

    static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    static boolean isLetter(char character) {
        return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
    }

    int length() {
        return text.length;
    }

    boolean atEnd() {
        return at == text.length;
    }

    char peek(int ahead) {
        return at + ahead < text.length ? text[at + ahead] : NONE;
    }

    /// How many digits come next.
    int digits() {
        int count = 0;
        while (isDigit(peek(count))) {
            count++;
        }
        return count;
    }

    /// How many ASCII letters come next.
    int letters() {
        int count = 0;
        while (isLetter(peek(count))) {
            count++;
        }
        return count;
    }

    boolean take(char character) {
        boolean next = peek(0) == character;
        at += next ? 1 : 0;
        return next;
    }

    char takeAny(String characters) {
        return characters.indexOf(peek(0)) >= 0 ? text[at++] : NONE;
    }

    /// Takes a word that is given in lower case, if it comes next in any case.
    boolean takeWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (!isLetter(peek(i)) || Character.toLowerCase(peek(i)) != word.charAt(i)) {
                return false;
            }
        }
        at += word.length();
        return true;
    }

    /// Takes so many characters.
    String text(int count) {
        at += count;
        return new String(text, at - count, count);
    }

    /// Takes so many characters, and appends them.
    void copy(int count, StringBuilder to) {
        to.append(text, at, count);
        at += count;
    }

    /// Takes so many digits, which are no more than nine.
    int number(int count) {
        int value = 0;
        for (int i = 0; i < count; i++) {
            value = 10 * value + text[at++] - '0';
        }
        return value;
    }
}
