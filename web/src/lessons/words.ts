// The words of the lessons. A step is its heading, and then its paragraphs.

import { tr } from "../catalogue";

export const lessons = () => ({
  bash: {
    title: tr("The Bash game"),
    teaser: tr("Take one, two or three stones. One remainder decides every game."),
    steps: [
      [
        tr("Try to win"),
        tr(
          "There are 10 stones. You and Bouton take turns, and each takes 1, 2 or 3. Whoever takes the last stone wins.",
        ),
        tr(
          "You can win this game, but Bouton punishes any mistake. Play a few times, and note which numbers you hate to be left with.",
        ),
      ],
      [
        tr("A heap that cannot be won"),
        tr("With 4 stones the mover is lost: whatever they take, the other takes the rest."),
        tr(
          "Here are 8. No stone has a tick, since no move wins. Play, and watch what your move and Bouton's reply add up to.",
        ),
      ],
      [
        tr("Use it"),
        tr("Bouton always made the two moves add up to 4, and so left you a multiple of 4."),
        tr("Now Bouton has to start from 20. Do the same to it."),
      ],
      [
        tr("The theorem"),
        tr(
          "If a move takes 1 to m stones, the mover loses exactly when the heap is a multiple of m + 1.",
        ),
        tr(
          "From a multiple, no move reaches another, since that would take at least m + 1 stones.",
        ),
        tr("From any other heap one move does: take the remainder, which lies between 1 and m."),
        tr(
          "So whoever once leaves a multiple can always do so again. The heap shrinks, and 0 is a multiple, so that player takes the last stone.",
        ),
      ],
    ],
  },
  nim: {
    title: tr("Nim"),
    teaser: tr("Take any number from one heap. The secret is written in binary."),
    steps: [
      [
        tr("Two heaps"),
        tr(
          "Take as many stones as you like, but from one heap only. Whoever takes the last stone wins.",
        ),
        tr("What happens to a player who is left with two equal heaps?"),
      ],
      [
        tr("Three heaps"),
        tr(
          "Equal heaps are lost, since the other player copies each move. For more heaps, write the sizes in binary, one under another.",
        ),
        tr(
          "Call a position balanced if each column has an even number of ones: the xor of the heaps is then 0. The ticked move balances this one. Follow the table under the heaps as you play.",
        ),
      ],
      [
        tr("Without help"),
        tr(
          "In binary these heaps are 010, 101 and 110. Find the column that is odd, and the move that makes it even.",
        ),
      ],
      [
        tr("The theorem"),
        tr(
          "The mover loses exactly when the xor of the heaps is 0. Charles Bouton proved this in 1901.",
        ),
        tr(
          "A move changes one heap, and so at least one column. So from a balanced position no move keeps the balance.",
        ),
        tr(
          "In any other, take the highest odd column, and a heap with a 1 there. Flip that heap's digits in all the odd columns. That makes it smaller, so it is a move, and it balances the position.",
        ),
        tr(
          "Stones only ever go, and the empty position is balanced. So the player who leaves a balance takes the last stone.",
        ),
      ],
    ],
  },
  marbles: {
    title: tr("Game with Marbles"),
    teaser: tr("Codeforces 1914E. The greedy rule that comes to mind first is wrong."),
    steps: [
      [
        tr("Which colour?"),
        tr(
          "You are Alice. In turn, each player picks a colour that both still hold. The picker discards one marble of it, and the other discards all of theirs.",
        ),
        tr(
          "Each wants to end as far ahead as possible. You hold most in colour 1. Try both colours, and compare your lead.",
        ),
      ],
      [
        tr("What a colour is worth"),
        tr("A pick saves your own marbles, and it also stops the other player from saving theirs."),
        tr(
          "Each colour now shows your final lead if you pick it. Compare those numbers with the two counts added together.",
        ),
      ],
      [
        tr("Without help"),
        tr("Always pick the colour with the largest total. Here that ends with you 4 ahead."),
      ],
      [
        tr("The theorem"),
        tr(
          "Both players do best to pick the colours in falling order of a + b, where Alice holds a and Bob holds b.",
        ),
        tr(
          "Imagine that Bob got every colour. Each one that Alice gets instead raises her lead by (a − 1) + (b − 1).",
        ),
        tr(
          "So the two are just taking turns at a pile of such amounts. If a player takes a smaller one while a larger is left, exchanging the two in the rest of the game is at least as good for that player. So the largest is always best.",
        ),
      ],
    ],
  },
});
