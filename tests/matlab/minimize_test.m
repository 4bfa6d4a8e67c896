% Tests of rookery_minimize, for Octave's test(). test_octave.py runs them.

%!function [x, fval, exitflag, output] = quietly(fun, nvars, lb, ub, varargin)
%!  [x, fval, exitflag, output] = rookery_minimize(fun, nvars, lb, ub, struct('Display', 'off', varargin{:}));
%!endfunction

%!function value = bowl(x)
%!  value = 7 + sum((x - [1 2]) .^ 2, 2);
%!endfunction

%!function value = counted_bowl(x)
%!  global points
%!  points = [points; x];
%!  value = bowl(x);
%!endfunction

%!function stop = follow(values, state)
%!  global calls
%!  calls(end + 1) = setfield(values, 'state', state);
%!  stop = values.iteration == 3;
%!endfunction

%!function return_nothing(x)
%!endfunction

%!function count = threads()
%!  count = numel(readdir('/proc/self/task'));
%!endfunction

%!test
%! global points
%! points = [];
%! [x, fval, exitflag, output] = quietly(@counted_bowl, 2, [-5; -4], [5 5]);
%! assert(x, [1 2], 1e-5);
%! assert([fval, exitflag, output.funccount], [bowl(x), 1, rows(points)]);
%! assert(all(all(points >= [-5 -4] & points <= 5)));
%! assert(output.message, 'Optimization ended: the search has settled.');

%!test  # The vectorised form takes the same course, and a seed another.
%! valley = @(x) 100 * (x(:, 2) - x(:, 1) .* x(:, 1)) .* (x(:, 2) - x(:, 1) .* x(:, 1)) + abs(1 - x(:, 1));
%! [x, ~, ~, output] = quietly(valley, 2, -2, 2, 'MaxIterations', 20);
%! [y, ~, ~, other] = quietly(valley, 2, -2, 2, 'MaxIterations', 20, 'UseVectorized', true);
%! assert({x, output}, {y, other});
%! assert(any(x ~= quietly(valley, 2, -2, 2, 'MaxIterations', 20, 'seed', intmax('uint64'))));

%!test  # A swarm comes in one call.
%! [~, ~, exitflag, output] = quietly(@(x) bowl(x) + 1 / (rows(x) == 13), 2, -5, 5, ...
%!   'SwarmSize', 13, 'SelfAdjustmentWeight', 1.2, 'MaxIterations', 4, 'UseVectorized', 'on', 'FunValCheck', 'on');
%! assert([exitflag, output.iterations, output.funccount], [0, 4, 5 * 13]);

%!test  # Open sides.
%! evalc('x = rookery_minimize(@bowl, 2);');
%! assert(x, [1 2], 1e-5);
%! assert(quietly(@(x) bowl(x - 5e4), 2, [], []), [1 2] + 5e4, 1e-3);
%! [x, ~, ~, output] = quietly(@bowl, 2, [-Inf 3], [4 Inf]);
%! assert(x, [1 3], 1e-5);
%! assert(strfind(output.warnings, 'x(2) ended on a bound'), 1);

%!test  # Starts along open sides.
%! global points
%! points = [];
%! quietly(@counted_bowl, 2, [-Inf 3], [], 'InitialSwarmSpan', [10 1], 'SwarmSize', 200, 'MaxIterations', 0);
%! assert([min(points), max(points)], [-5 3 5 4], 0.3);

%!test  # Starts are clipped to the bounds.
%! assert(quietly(@bowl, 2, -5, [5 1.5], 'InitialSwarmMatrix', [4 0; 1 2], 'MaxIterations', 0), [1 1.5]);
%! assert(quietly(@(x) abs(x - 1e9), 1, [], [], 'InitialPoints', struct('X', 1e9), 'MaxIterations', 0), 1e9);

%!test  # Other forms of the arguments.
%! options = optimset('Display', 'off', 'MaxIter', 50, 'TolX', []);
%! problem = struct('objective', 'sumsq', 'nvars', int8(2), 'lb', single([1 -1]), 'ub', sparse([2 2]));
%! assert(rookery_minimize(setfield(problem, 'options', options)), [1 0], 1e-6);
%! assert(quietly(@(x) x < 0.9, 1, 0, 1) >= 0.9);

%!test  # Keys.
%! problem = struct('integers', 2, 'goal', 'maximize', 'names', {{'a "b"', 'c'}});
%! [x, fval, ~, output] = quietly(@(x) -bowl(x - 0.3), 2, [1.5 -5], 5, 'problem', problem);
%! assert([x, fval], [1.5, 2, -7.13], 1e-9);
%! assert(strfind(output.warnings, 'a "b" ended on a bound'), 1);
%! [~, ~, exitflag, output] = quietly(@bowl, 2, -5, 5, 'stop', struct('iterations', 700, 'settled', false));
%! assert([exitflag, output.iterations], [0, 700]);

%!test  # Constraints.
%! options = {'problem', struct('inequalities', 1), 'UseVectorized', true, 'MaxIterations', 60};
%! assert(quietly(@(x) [sum(x, 2), sumsq(x, 2) - 2], 2, -2, 2, options{:}), [-1 -1], 1e-4);
%! [~, ~, exitflag, output] = quietly(@(x) [sum(x, 2), sumsq(x, 2) + 2], 2, -2, 2, options{:});
%! assert([exitflag, output.constrviolation], [-2, 2], 1e-3);

%!test  # Exit flags.
%! flag = @(varargin) nthargout(3, @quietly, varargin{:});
%! assert(flag(@bowl, 2, -5, 5, 'SwarmSize', 20), 1);
%! assert(flag(@bowl, 2, -5, 5, 'MaxTime', 1e6, 'MaxIterations', Inf, 'ObjectiveLimit', -Inf), 1);
%! assert(flag(@bowl, 2, -5, 5, 'MaxFunctionEvaluations', 100), 0);
%! assert(flag(@(x) NaN, 2, -5, 5, 'MaxIterations', 3), -2);
%! assert(flag(@bowl, 2, -5, 5, 'ObjectiveLimit', 7.1), -3);
%! assert(flag(@(x) 1, 2, -5, 5, 'MaxStallTime', 0.01, 'stop', struct('settled', false)), -4);
%! assert(flag(@bowl, 2, -5, 5, 'MaxTime', 0), -5);
%! [x, fval, exitflag, output] = quietly(@bowl, 2, [0 3], [1 2]);
%! assert({x, fval, exitflag, output.funccount}, {[], [], -2, 0});
%! assert(output.message, 'Optimization ended: no number lies between lb(2) = 3 and ub(2) = 2.');

%!test  # A stall and a local search.
%! [~, ~, exitflag, output] = quietly(@(x) 1, 2, -5, 5, 'SwarmSize', 5, 'MaxStallIterations', 20);
%! assert(exitflag == 1 && output.iterations < 100);
%! swarm = {@sumsq, 10, -4, 5, 'SwarmSize', 20, 'MaxIterations', 200};
%! assert(sumsq(quietly(swarm{:}, 'HybridFcn', @fminunc)) < 1e-20 && sumsq(quietly(swarm{:})) > 1e-12);

%!test  # A large swarm may take more iterations than a small one.
%! swarm = {'SwarmSize', 4, 'UseVectorized', true, 'MaxStallIterations', 2000};
%! [~, ~, exitflag, output] = quietly(@(x) sumsq(x, 2), 6, -4, 5, swarm{:});
%! assert([exitflag, output.iterations], [0, 1200]);
%! [~, ~, exitflag] = quietly(@(x) sumsq(x, 2), 6, -4, 5, swarm{:}, 'MaxIterations', Inf);
%! assert(exitflag, 1);

%!error <MaxIterations, .* set algorithm.together>
%! quietly(@bowl, 2, -5, 5, 'MaxFunctionEvaluations', 30, 'output.file', 'turns.h5');
%! quietly(@bowl, 2, -5, 5, 'MaxIterations', 600, 'output.file', 'turns.h5', 'Resume', true);

%!test  # Output functions.
%! global calls
%! calls = struct('bestx', {}, 'bestfval', {}, 'iteration', {}, 'funccount', {}, 'state', {});
%! [x, fval, exitflag] = quietly(@bowl, 2, -5, 5, 'SwarmSize', 10, 'UseVectorized', true, ...
%!   'OutputFcn', {{@follow, @(~, ~) false}});
%! assert({calls.state}, {'init', 'iter', 'iter', 'iter', 'done'});
%! assert([calls.iteration; calls.funccount], [0 1 2 3 3; 10 20 30 40 40]);
%! assert({calls(4).bestx, calls(4).bestfval, exitflag}, {x, fval, -1});

%!test  # What is displayed.
%! shown = @(varargin) strsplit(strtrim(evalc(['rookery_minimize(@bowl, 2, -5, 5, ' ...
%!   'struct(''SwarmSize'', 10, ''UseVectorized'', true, ''MaxIterations'', 4' varargin{:} '));'])), "\n");
%! assert(shown(), {'Optimization ended: the limit of iterations is reached.'});
%! assert(shown(', ''Display'', ''none'''), {''});
%! lines = shown(', ''Display'', ''iter'', ''DisplayInterval'', 2');
%! assert(str2num(strjoin(lines(2:end - 1), ';'))(:, 1:2), [0 10; 2 30; 4 50]);

%!test  # An error in fun comes unchanged, and leaves nothing behind.
%! before = quietly(@bowl, 2, -5, 5, 'MaxIterations', 5);
%! first_threads = threads();
%! for k = 1:20
%!   caught = [];
%!   try
%!     quietly(@(x) error('mine:broken', '100%% broken'), 2, -5, 5, 'UseVectorized', mod(k, 2));
%!   catch caught
%!   end
%!   assert({caught.identifier, caught.message}, {'mine:broken', '100% broken'});
%! end
%! assert(threads() < first_threads + 10);
%! clear rookery_minimize
%! assert(quietly(@bowl, 2, -5, 5, 'MaxIterations', 5), before);

%!test  # Fun may itself minimise.
%! inner = @(a) nthargout(2, @quietly, @(b) (a - 1) ^ 2 + b ^ 2, 1, 0, 0, 'SwarmSize', 2, 'MaxIterations', 0);
%! assert(quietly(inner, 1, -5, 5, 'MaxFunctionEvaluations', 200), 1, 1e-2);

%!test  # A failed write is an error.
%! mkdir('gone');
%! remove = @(~, state) strcmp(state, 'init') && system('rm -r gone') ~= 0;
%! fail("quietly(@bowl, 2, 0, 1, 'MaxIterations', 2, 'OutputFcn', remove, 'output', struct('file', 'gone/a.h5'))", ...
%!   'could not be written');

%!warning <x\(1\) has reached -2001000> quietly(@(x) x, 1, [], []);
%!warning <options.PlotFcn has no effect> quietly(@bowl, 2, 0, 1, 'PlotFcn', @plot, 'MaxIterations', 0);

%!error <the arguments are> rookery_minimize(@bowl)
%!error <the problem has no field nvars> rookery_minimize(struct('objective', @bowl))
%!error <the results are> [a, b, c, d, e] = rookery_minimize(@bowl, 2)
%!error <fun must be a function handle.*1x1 double> rookery_minimize(3, 2)
%!error <nvars must be a whole number from 1, but it is 2.5> rookery_minimize(@bowl, 2.5)
%!error <nvars must be one real number, but it is a 1x2 double> rookery_minimize(@bowl, [0 0], [1 1])
%!error <out of memory> rookery_minimize(@bowl, 2 ^ 50)
%!error <lb must be empty, one number or a vector of nvars = 2 numbers.*1x3> rookery_minimize(@bowl, 2, [0 0 0])
%!error <ub must not hold NaN> rookery_minimize(@bowl, 2, 0, [1 NaN])
%!error <ub must hold real numbers, but it is a 1x1 cell> rookery_minimize(@bowl, 2, 0, {1})
%!error <options must be one struct> rookery_minimize(@bowl, 2, 0, 1, 'Display')
%!error <options.MaxIteration is unknown.*MaxIterations> quietly(@bowl, 2, 0, 1, 'MaxIteration', 5)
%!error <options.MaxIterations is set twice> quietly(@bowl, 2, 0, 1, 'MaxIter', 5, 'maxiterations', 6)
%!error <options.MaxTime and options.stop.seconds> quietly(@bowl, 2, 0, 1, 'MaxTime', 5, 'stop', struct('seconds', 1))
%!error <options.MaxTime: stop.seconds = -1 is below> quietly(@bowl, 2, 0, 1, 'MaxTime', -1)
%!error <options.Display must be> rookery_minimize(@bowl, 2, 0, 1, struct('Display', 'loud'))
%!error <options.UseVectorized must be true> quietly(@bowl, 2, 0, 1, 'UseVectorized', 'yes')
%!error <options.InitialPoints must have nvars = 2 columns> quietly(@bowl, 2, 0, 1, 'InitialPoints', eye(3))
%!error <stop.second.*stop.seconds> quietly(@bowl, 2, 0, 1, 'stop', struct('second', 1))
%!error <options.Resume needs output.file> quietly(@bowl, 2, 0, 1, 'Resume', true)
%!error <counted from 1 to 2> quietly(@bowl, 2, 0, 1, 'problem', struct('integers', 0))
%!error <options.problem.lower cannot be set> quietly(@bowl, 2, 0, 1, 'problem', struct('lower', 0))
%!error <fun must return one real number, but it returned a 1x2 double> quietly(@(x) x, 2, 0, 1)
%!error <returned a 1x1 complex double> quietly(@(x) sqrt(-x), 1, 1, 2)
%!error <returned a 1x1 char> quietly(@(x) 'a', 1, 1, 2)
%!error <return_nothing> quietly(@return_nothing, 1, 1, 2)
%!error <for each of the 5 rows.*1x1 double> quietly(@(x) 1, 2, 0, 1, 'UseVectorized', true, 'SwarmSize', 5)
%!error <FunValCheck is on, and fun returned nan at \[3\]> quietly(@(x) NaN, 1, 3, 3, 'FunValCheck', 'on')
%!error <the result of options.OutputFcn> quietly(@bowl, 2, 0, 1, 'OutputFcn', @(~, ~) [])
%!error id=rookery:badInput rookery_minimize(@bowl, 0)
