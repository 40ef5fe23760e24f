# A plausible solution of Marbles, and a wrong one: it takes the colours in falling order of a - b.
for _ in range(int(input())):
    input()
    colours = list(zip(map(int, input().split()), map(int, input().split()), strict=True))
    colours.sort(key=lambda colour: colour[0] - colour[1], reverse=True)
    print(sum(a - 1 for a, b in colours[::2]) - sum(b - 1 for a, b in colours[1::2]))
